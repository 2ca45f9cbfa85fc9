"""`/help`: a few short pages, and each command as the command tree describes it."""

from collections.abc import Sequence
from typing import Annotated

from pulpbot.core.action import Action
from pulpbot.core.data_files import Data, load_folder
from pulpbot.core.messages import Card, Menu, Option
from pulpbot.core.options import NAME
from pulpbot.core.state import Stored
from pulpbot.core.turn import Turn
from pulpbot.systems.catalog import BOT, SYSTEMS
from pulpbot.words.names import Names, key
from pulpbot.words.text import lines, small


class _Page(Data):
    title: str
    text: str


class _Pages(Data):
    page: tuple[_Page, ...]


# In the order of their files' names, whichever system they belong to.
PAGES = [page for file in load_folder(_Pages, *(f"{each.id}/help" for each in (BOT, *SYSTEMS))) for page in file.page]

_FOR_GUESTS = "Here you have `/roll`, `/odds`, `/rules` and `/macro`. A game takes a server that has added me."


class CommandHelp(Stored):
    name: str
    description: str
    # A command's options, or a group's commands, each with its description.
    parts: tuple[tuple[str, str], ...]


def command_names(manual: Sequence[CommandHelp]) -> Names[CommandHelp]:
    return Names(manual, lambda command: [command.name])


class ShowHelp(Action):
    anywhere = True

    # A page, from the menu.
    picked: tuple[str, ...] = ()
    command: Annotated[str | None, NAME, "Such as shoot or gm roll"] = None
    manual: tuple[CommandHelp, ...] = ()

    def resolve(self, turn: Turn) -> None:
        note = small(_FOR_GUESTS) if turn.caller.is_guest else ""
        wanted = key(self.command or next(iter(self.picked), PAGES[0].title))
        page = next((page for page in PAGES if key(page.title) == wanted), None)
        if self.command and (page is None or any(key(command.name) == wanted for command in self.manual)):
            command = command_names(self.manual).pick(self.command, "command")
            text = lines(command.description, *(f"`{name}` {description}" for name, description in command.parts))
            turn.show(Card(title=f"/{command.name}", text=lines(text, note)))
            return
        page = page or PAGES[0]
        options = tuple(Option(label=other.title, value=other.title) for other in PAGES if other is not page)
        menu = Menu(label="More help", options=options, action=ShowHelp())
        turn.show(Card(title=page.title, text=lines(page.text.strip(), note)), menu, replaces=True)
