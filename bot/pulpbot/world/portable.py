"""Checks that a system makes on a sheet that arrives in a file."""

import re
from collections.abc import Collection, Iterable

from pulpbot.core.json_files import Mistake
from pulpbot.dice import DiceError, parse
from pulpbot.words.names import words
from pulpbot.words.text import clip, listed, quoted
from pulpbot.world.sheets import Sheet


def need_within(field: str, number: float, low: int, high: int) -> None:
    if not low <= number <= high:
        raise Mistake(field, f"expected a number from {low:,} to {high:,}")


def need_one_of(field: str, value: str, choices: Iterable[str]) -> None:
    if value not in (known := list(choices)):
        raise Mistake(field, f"expected {clip(listed(known, 'or'), 600)}, not {quoted(value)}")


def need_name(field: str, name: str) -> None:
    if not words(name):
        raise Mistake(field, "expected a name with a letter or a digit in it")


def need_dice(field: str, notation: str) -> None:
    try:
        request = parse(notation)
    except DiceError:
        request = None
    # Plain sums only: a division or an explosion can read well and still fail when it is rolled.
    if request is None or request.label or not re.fullmatch(r"[0-9dD +-]+", notation):
        raise Mistake(field, f"expected dice such as 2d6+1, not {quoted(notation)}")


def need_settable(sheet: Sheet, but: Collection[str]) -> None:
    """Each value is one that `/gm set` would take. `but` names those that play can carry out of that range."""
    in_file = type(sheet).model_fields
    for settable in sheet.settables():
        if settable.name in but:
            continue
        # The file's own name for it, where that differs.
        field = next((name for name in (settable.name, *settable.aliases) if name in in_file), settable.name)
        if isinstance(settable.value, int):
            need_within(field, settable.value, settable.low, settable.high)
        elif settable.choices:
            need_one_of(field, settable.value, settable.choices)
