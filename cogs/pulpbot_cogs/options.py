"""Options that several commands share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from discord import Interaction
from discord.app_commands import Command, Range, Transform, describe

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.game.action import Action
from pulpbot.game.people import label
from pulpbot.game.sheets import Sheet, known_sheets, own_sheets, sheet_names
from pulpbot.game.turn import Asker

CogClass = TypeVar("CogClass", bound=type)

# What discord.py puts for an option that the docstring leaves out.
_UNDESCRIBED = "…"


async def play_as_typed(interaction: Interaction, action: type[Action]) -> None:
    """For commands with many options: each one that was given fills the action's field of the same name."""
    await play(interaction, action.model_validate(dict(iter(interaction.namespace))))


def usual_options(**usual: str) -> Callable[[CogClass], CogClass]:
    """Describe a cog's recurring options once. A command's docstring may still describe one its own way."""

    def fill_in(cog: CogClass) -> CogClass:
        for command in vars(cog).values():
            if isinstance(command, Command):
                own = {each.name: each.description for each in command.parameters}
                describe(**own | {name: usual[name] for name in own if own[name] == _UNDESCRIBED})(command)
        return cog

    return fill_in


def suggest_sheets(asker: Asker, sheets: Sequence[Sheet], typed: str) -> list[tuple[str, str]]:
    """Those on their feet come first. Only a GM's list can hold anyone hidden, or a true name."""
    ordered = sorted(sheets, key=lambda sheet: sheet.looks == "down")
    found = sheet_names(asker, ordered).nearest(typed)
    return [(label(sheet, asker.is_gm, sheet.looks == "down"), sheet.name) for sheet in found]


def _own(asker: Asker, typed: str, options: dict[str, Any]) -> list[tuple[str, str]]:
    return suggest_sheets(asker, own_sheets(asker, Sheet), typed)


def _anyone(asker: Asker, typed: str, options: dict[str, Any]) -> list[tuple[str, str]]:
    return suggest_sheets(asker, sorted(known_sheets(asker, Sheet), key=lambda sheet: not sheet.is_npc), typed)


def _several(asker: Asker, typed: str, options: dict[str, Any]) -> list[tuple[str, str]]:
    """Completes the last name of a list."""
    earlier, comma, last = typed.rpartition(",")
    start = f"{earlier}{comma} " * bool(comma)
    return [(start + label, start + name) for label, name in _anyone(asker, last, options)]


Who = Transform[str, Suggest(_own)]
Anyone = Transform[str, Suggest(_anyone)]
Several = Transform[str, Suggest(_several, length=1000)]
Name = Range[str, 1, 100]
Words = Range[str, 1, 200]
Modifier = Range[int, -500, 500]
Score = Range[int, 1, 200]
