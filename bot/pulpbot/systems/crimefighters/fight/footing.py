"""Finding a point by its distance from other people."""

import math
from collections.abc import Sequence

from pulpbot.world.ground.ground import Ground, towards
from pulpbot.world.ground.model import FLOOR, Map, Point

ORIGIN = Point(0, 0)
_HEADINGS = 16


def _floor(map: Map) -> list[Point]:
    squares = (square for square in map.squares() if map.at(square) == FLOOR)
    return [Point((column + 0.5) * map.feet, (row + 0.5) * map.feet) for column, row in squares]


def heading_away(at: Point, others: Sequence[Point], feet: float) -> Point:
    """So far off on open ground, straight away from the nearest unless that leads towards another."""
    nearest = min(others, key=lambda other: math.dist(at, other), default=at)
    angles = (math.tau * turn / _HEADINGS for turn in range(_HEADINGS))
    around = (towards(at, Point(at.x + math.cos(angle), at.y + math.sin(angle)), feet) for angle in angles)
    ends = [towards(at, nearest, -feet), *around]
    return max(ends, key=lambda end: round(min((math.dist(end, other) for other in others), default=0)))


def at_range(land: Ground, at: Point, others: Sequence[Point], feet: int, taken: Sequence[Point] = ()) -> Point:
    """A place near `at` that is so far from the nearest of the others. A map gives the best square that it has."""
    if not others:
        return at
    nearest = min(others, key=lambda other: math.dist(at, other))

    def error(point: Point) -> int:
        return round(abs(min(math.dist(point, other) for other in others) - feet) / (land.map.feet if land.map else 1))

    if land.map is None:
        ends = [towards(nearest, at, feet), *(heading_away(other, others, feet) for other in others)]
        return min(ends, key=error)
    free = [point for point in _floor(land.map) if all(land.feet_between(point, other) for other in taken)] or [at]
    errors = {point: error(point) for point in free}
    least = min(errors.values())
    best = (point for point in free if errors[point] == least)
    return min(best, key=lambda point: (not land.sees(point, nearest), math.dist(point, at)))
