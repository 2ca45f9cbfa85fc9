"""Option types that several commands share."""

from collections.abc import Sequence
from typing import Any

from discord.app_commands import Range, Transform

from pulpbot.chat.autocomplete import Suggest
from pulpbot.game.sheets import Sheet, known_sheets, own_sheets, sheet_names
from pulpbot.game.turn import Asker


def suggest_sheets(asker: Asker, sheets: Sequence[Sheet], typed: str) -> list[tuple[str, str]]:
    """Those on their feet come first. Only a GM's list can hold anyone hidden, or a true name."""

    def label(sheet: Sheet) -> str:
        notes = [sheet.true_name * asker.is_gm, "hidden" * sheet.hidden, "down" * (sheet.looks == "down")]
        return f"{sheet.name} ({', '.join(filter(None, notes))})" if any(notes) else sheet.name

    ordered = sorted(sheets, key=lambda sheet: sheet.looks == "down")
    return [(label(sheet), sheet.name) for sheet in sheet_names(asker, ordered).nearest(typed)]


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
