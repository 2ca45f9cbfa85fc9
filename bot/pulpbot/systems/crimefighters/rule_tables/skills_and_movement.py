"""Skill checks, searching, building and movement."""

from collections.abc import Callable, Sequence
from functools import partial

from pulpbot.systems.crimefighters.checks.reading import NUMERALS
from pulpbot.systems.crimefighters.figures.checks import CHECKS, FIGURES, Check
from pulpbot.systems.crimefighters.figures.movement import MOVEMENT
from pulpbot.words.units import show_feet


def _by_class(check: Check) -> list[str]:
    chances = [f"{numeral} `{check.chance + check.per_class * step}%`" for step, numeral in enumerate(NUMERALS)]
    return [f"**{check.doing}**, by class", " · ".join(chances)]


def _check(check: Check) -> list[str]:
    if check.per_class:
        return _by_class(check)
    each = f", for each {show_feet(check.every_feet)}" * bool(check.every_feet)
    return [
        f"**{check.risk or check.doing}**{each}{f' `{check.chance}%`' * bool(check.chance)}",
        *(f"`{case.chance}%` {case.name}" for case in check.cases),
        *(f"`{extra.add:+}` {extra.name}" for extra in check.extras),
    ]


TABLES: dict[str, Callable[[], Sequence[str]]] = {
    **{f"check {name}": partial(_check, check) for name, check in CHECKS.items() if not check.by_melee},
    "aids": lambda: ["**Aids**", *(f"`{aid.add:+}` {aid.name}" for aid in FIGURES.aids)],
    "search bonuses": lambda: [
        f"`{FIGURES.search.with_sight:+}` the Sight power",
        f"`{FIGURES.search.with_stage_magic:+}` Stage Magic, for a secret panel or exit",
    ],
    "running": lambda: [
        f"`{row.span}` {row.feet_a_second} ft/s, {row.yards_a_minute} yd/min" for row in MOVEMENT.running.rows
    ],
    "leaping": lambda: [f"`{row.span}` {row.feet} ft" for row in MOVEMENT.leaping.rows],
    "springing": lambda: [f"`{row.span}` {row.feet} ft" for row in MOVEMENT.springing.rows],
    "sight distances": lambda: [
        *(f"`{show_feet(light.feet)}` {light.name}" for light in MOVEMENT.sight.light.values()),
        f"`+{show_feet(MOVEMENT.sight.flashlight_feet)}` a flashlight, at night",
    ],
}
