"""`/help`: a few short pages, and each command as the command tree describes it."""

from collections.abc import Sequence

from pulpbot.game.action import Action
from pulpbot.game.messages import Button, Card
from pulpbot.game.names import Names
from pulpbot.game.state import Stored
from pulpbot.game.tables import Data, load_folder
from pulpbot.game.text import lines, small
from pulpbot.game.turn import Turn


class _Page(Data):
    title: str
    text: str


class _Pages(Data):
    page: tuple[_Page, ...]


PAGES = [page for file in load_folder(_Pages, "help") for page in file.page]

_FOR_GUESTS = "Here you have `/roll`, `/odds`, `/rules` and `/macro`. The rest take a server that has added me."


class CommandHelp(Stored):
    name: str
    description: str
    # A command's options, or a group's commands, each with its description.
    parts: tuple[tuple[str, str], ...]


def command_names(manual: Sequence[CommandHelp]) -> Names[CommandHelp]:
    return Names(manual, lambda command: [command.name])


class ShowHelp(Action):
    anywhere = True

    page: str = ""
    command: str | None = None
    manual: tuple[CommandHelp, ...] = ()

    def resolve(self, turn: Turn) -> None:
        note = small(_FOR_GUESTS) if turn.caller.is_guest else ""
        if self.command:
            command = command_names(self.manual).pick(self.command, "command")
            text = lines(command.description, *(f"`{name}` {description}" for name, description in command.parts))
            turn.show(Card(title=f"/{command.name}", text=lines(text, note)))
            return
        page = next((page for page in PAGES if page.title == self.page), PAGES[0])
        others = (Button(label=other.title, action=ShowHelp(page=other.title)) for other in PAGES if other is not page)
        turn.show(Card(title=page.title, text=lines(page.text.strip(), note)), *others, replaces=True)
