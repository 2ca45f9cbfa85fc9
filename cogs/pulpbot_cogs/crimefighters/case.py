from typing import Any

from discord import Attachment, Interaction, Member, app_commands
from discord.app_commands import Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.chat.downloads import play_file
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.cases.clues import GiveClue, clue_names
from pulpbot.systems.crimefighters.cases.progress import names_of, running_case
from pulpbot.systems.crimefighters.cases.reading import MOST_BYTES, read_case, shipped_cases
from pulpbot.systems.crimefighters.cases.scenes import ShowScene
from pulpbot.systems.crimefighters.cases.start import StartCase
from pulpbot.table.case_closing import CloseCase


def _titles(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [case.title for case in shipped_cases().nearest(typed)]


def _scenes(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    if not asker.is_gm:
        return []
    return [scene.name for scene in names_of(running_case(asker.game)[0].scenes).nearest(typed)]


def _clues(asker: Asker, typed: str, options: dict[str, Any]) -> list[tuple[str, str]]:
    if not asker.is_gm:
        return []
    case, progress = running_case(asker.game)
    found = clue_names(case, progress).nearest(typed)
    return [(f"{clue.name} ({scene.name})", clue.name) for scene, clue in found if progress.allows(clue)]


Title = Transform[str, Suggest(_titles)]
SceneName = Transform[str, Suggest(_scenes)]
ClueName = Transform[str, Suggest(_clues)]


class Cases(GroupCog, name="case", description="Run a whole adventure from a file"):
    @app_commands.command()
    async def start(self, interaction: Interaction, name: Title | None = None, file: Attachment | None = None) -> None:
        """GM: load a case with its whole cast hidden, and roll the adventure's luck.

        Args:
            name: A case that comes with Pulpbot. Leave out both options to be offered one
            file: Your own case, as a TOML file
        """
        if file is None:
            await play(interaction, StartCase(name=name))
            return
        await play_file(
            interaction, [file], MOST_BYTES, lambda data: StartCase(name=name, case=read_case(data)), gm_only=True
        )

    @app_commands.command()
    async def scene(self, interaction: Interaction, name: SceneName | None = None) -> None:
        """GM: a scene's notes, with buttons for its rolls, cast, clues and fight.

        Args:
            name: The scene or place to go to. Leave it out for the one you are in
        """
        await play(interaction, ShowScene(name=name))

    @app_commands.command()
    async def clue(self, interaction: Interaction, name: ClueName | None = None, to: Member | None = None) -> None:
        """GM: hand a clue to the table, or to one player.

        Args:
            name: Leave it out to pick from a list and read it first
            to: The one player who gets it
        """
        await play(interaction, GiveClue(name=name, user_id=to.id if to else None, is_bot=bool(to and to.bot)))

    @app_commands.command()
    async def close(self, interaction: Interaction) -> None:
        """GM: end the case, and go on to experience, the reward and what to reveal."""
        await play(interaction, CloseCase())
