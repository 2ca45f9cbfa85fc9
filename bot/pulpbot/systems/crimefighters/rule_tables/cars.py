"""Vehicles."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from pulpbot.dice import parse
from pulpbot.dice.odds import odds_of
from pulpbot.systems.crimefighters.cars.car import feet_a_second
from pulpbot.systems.crimefighters.figures.cars import CARS, Adjustment, Crash, Vehicle
from pulpbot.words.text import dotted

_EFFECTS = {"top": "top speed {:+}", "seconds": "0-60 {:+} s", "corner": "cornering {:+}", "braking": "braking {:+} s"}

Name = TypeVar("Name", bound=str)


def _vehicle(car: Vehicle) -> str:
    figures = f"top {car.top}", f"0-60 in {car.seconds} s", f"corners at {car.corner}", f"damage {car.damage:+}"
    return f"**{car.name}** {dotted(*figures, f'seats {car.seats}')}"


def changes(row: Adjustment) -> str:
    return dotted(*(_EFFECTS[what].format(by) for what, by in row if by))


def _adjustments(table: Mapping[Name, Adjustment]) -> list[str]:
    return [f"**{name.title()}** {changes(row)}" for name, row in table.items() if changes(row)]


def _bill(dice: str) -> str:
    sums = odds_of(parse(dice)).ways
    return f"${min(sums)}" + f"-{max(sums)}" * (len(sums) > 1)


def crash_row(row: Crash) -> str:
    span = f"up to {row.high}" if row is CARS.crashes.rows[0] else row.span
    costs = row.injury and f"{row.injury} to each occupant", row.repair and f"repair {_bill(row.repair)}"
    return f"`{span}` {dotted(row.result, row.effect, *costs)}"


TABLES: dict[str, Callable[[], Sequence[str]]] = {
    "vehicles": lambda: [_vehicle(car) for car in CARS.vehicles],
    "feet a second": lambda: [dotted(*(f"`{mph}` {feet_a_second(mph):.0f}" for mph in range(10, 141, 10)))],
    "road weather": lambda: _adjustments(CARS.weather),
    "drivers": lambda: _adjustments(CARS.drivers),
    "impact": lambda: [f"`{row.add:+}` at {row.span} mph" for row in CARS.impact.rows],
    "crashes": lambda: ["**Total**", *(crash_row(row) for row in CARS.crashes.rows)],
}
