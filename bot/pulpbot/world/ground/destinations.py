"""Where a hero might go, for a menu. It is made of nothing but what the heroes have seen."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pulpbot.core.messages import MENU_OPTIONS, Option
from pulpbot.core.state import Game
from pulpbot.words.text import dotted
from pulpbot.world.ground.layout import map_ground, position
from pulpbot.world.ground.model import Point
from pulpbot.world.sheets import Sheet

MOST_DOORS = 6
MOST_WAYS = 5
_COMPASS = "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"

# `open` and `shut` are what to do to a door. A `way` leads on to what nobody has seen.
Errand = Literal["spot", "way", "open", "shut"]


class Destination(NamedTuple):
    errand: Errand
    # A spot or a square, as the known ground's `find` takes it.
    at: str
    feet: int
    direction: str

    @property
    def option(self) -> Option:
        labels = {"spot": self.at[:1].upper() + self.at[1:], "way": f"Explore {self.direction}, from {self.at}"}
        label = labels.get(self.errand, f"{self.errand.title()} the door at {self.at}")
        detail = dotted(f"about {self.feet} ft", self.direction) if self.feet else "within reach"
        return Option(label=label, value=f"{self.errand}:{self.at}", detail=detail)


def picked(value: str) -> tuple[str, str]:
    """An option's errand and place."""
    errand, _, at = value.partition(":")
    return errand, at


def destinations(game: Game, hero: Sheet, most: int = MENU_OPTIONS) -> Sequence[Destination]:
    """Doors, ways on and then spots, the nearest of each first. With no map there are none."""
    ground, start = map_ground(game), position(game, hero.id)
    if ground is None or start is None:
        return []
    known = ground.known()
    feet_to = known.walking_feet(start)

    def nearest(errand: Errand, at: str, points: Sequence[Point], aim: Point | None = None) -> list[Destination]:
        if (feet := feet_to(points)) is None:
            return []
        x, y = aim or min(points, key=lambda point: math.dist(point, start))
        return [Destination(errand, at, feet, _COMPASS[round(math.atan2(y - start.y, x - start.x) / math.tau * 8) % 8])]

    doors = [
        found
        for door in known.map.doors
        for found in nearest(
            "shut" if known.is_open(door) else "open", str(door.square), known.beside(door), known.centre(door.square)
        )
        if found.errand == "open" or not found.feet
    ]
    ways = [found for at in known.ways_on(start, MOST_WAYS) for found in nearest("way", str(known.square(at)), [at])]
    spots = [found for place in known.places() for found in nearest("spot", place.name, place.points) if found.feet]
    doors, spots = (sorted(each, key=lambda found: (found.feet, found.at)) for each in (doors, spots))
    # Two doors can share a square, and Discord refuses two options with one value.
    return list({found[:2]: found for found in [*doors[:MOST_DOORS], *ways, *spots]}.values())[:most]
