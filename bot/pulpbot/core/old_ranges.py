"""Version 1 kept a fight's ranges as figures, for the scene, a person or a pair. Now people stand at points."""

import math
from typing import Any

_ROUNDS = 400


def _apart(fight: dict[str, Any], one: str, other: str) -> float:
    own, theirs = fight["fighters"][one], fight["fighters"][other]
    stated = (own.get("views", {}).get(other, {}).get("feet"), theirs.get("views", {}).get(one, {}).get("feet"))
    placed = max((each["feet"] for each in (own, theirs) if each.get("feet") is not None), default=fight["feet"])
    return float(next((feet for feet in stated if feet is not None), placed))


def _error(points: dict[str, complex], ranges: dict[tuple[str, str], float]) -> float:
    return max((abs(abs(points[a] - points[b]) - feet) for (a, b), feet in ranges.items()), default=0)


def _fit(points: dict[str, complex], ranges: dict[tuple[str, str], float]) -> None:
    """Pull each pair to its range in turn. Figures that no ground could hold are shared out, the shortest kept best."""
    for _ in range(_ROUNDS):
        if _error(points, ranges) < 0.05:
            return
        for (a, b), feet in sorted(ranges.items(), key=lambda pair: -pair[1]):
            line = points[b] - points[a] or 1
            pull = line * (1 - feet / abs(line)) / 2
            points[a] += pull
            points[b] -= pull


def _restart_runs(fighter: dict[str, Any]) -> None:
    """A run used to cover all its ground as it ended, so one under way has it all still to do."""
    for number, step in enumerate(fighter.get("steps", [])):
        if step["verb"] == "run" and step.get("target"):
            step.pop("seconds", None)
        if step["verb"] == "run" and step.get("way") and number == 0:
            fighter["worked"] = 0


def ranges_to_points(fight: dict[str, Any], _: str) -> None:
    fighters = fight.get("fighters", {})
    present = [each for each in fighters if fighters[each].get("absent") not in ("fled", "out")]
    heroes = [each for each in present if fighters[each]["side"] == "heroes"]
    ranges = {(hero, each): _apart(fight, hero, each) for hero in heroes for each in present if each not in heroes}
    points = {each: complex(0 if each in heroes else fight["feet"]) for each in present}
    for (hero, each), feet in ranges.items():
        points[each] = complex(feet) if hero == heroes[0] else points[each]
    if _error(points, ranges):
        # Off the one line, where a triangle could never form.
        points = {each: point + 1j * math.sin(number * 2) for number, (each, point) in enumerate(points.items())}
        _fit(points, ranges)
    fight["carried_over"] = {each: [round(at.real, 3), round(at.imag, 3)] for each, at in points.items()}
    home = points[heroes[0]] if heroes else 0j
    fight["entrances"] = {"heroes": [home.real, home.imag], "foes": [home.real + fight.pop("feet"), home.imag]}
    for fighter in fighters.values():
        for view in fighter.get("views", {}).values():
            view.pop("feet", None)
        _restart_runs(fighter)
