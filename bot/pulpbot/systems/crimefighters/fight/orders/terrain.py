"""The map as someone giving an order knows it, from where the order so far will leave him."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING

from pulpbot.core.state import Game
from pulpbot.systems.crimefighters.fight.routes import ends_at, knows_of
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.fight.steps import Step
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.world.ground.ground import Path, Place, Walker, towards
from pulpbot.world.ground.layout import map_ground, need_entrance
from pulpbot.world.ground.model import DOOR, FINE, UNSEEN, WALL, WINDOW, Door, Point, Square

if TYPE_CHECKING:
    from pulpbot.world.ground.mapped import MapGround

SWINGS = ("open", "shut")


@dataclass(frozen=True)
class Terrain:
    game: Game
    fight: Fight
    character: Character
    land: "MapGround"
    at: Point
    has_swung: bool = False

    def after(self, steps: Sequence[Step], at: Point) -> "Terrain":
        land = self.land
        for step in (step for step in steps if step.verb in SWINGS):
            for door in land.doors_at(step.goal)[:1]:
                land = land.with_door(door, step.verb == "open")
        return Terrain(self.game, self.fight, self.character, land, at, self.has_swung or land is not self.land)

    def having_passed(self, path: Path) -> "Terrain":
        """He leaves open the doors on his way."""
        land = self.land
        while door := land.advance(Walker(self.at), path, math.inf).door:
            land = land.with_door(door, is_open=True)
        return self if land is self.land else replace(self, land=land, has_swung=True)

    def mark(self, at: Point) -> str:
        """The plan's character, or nothing for a square that is unseen or beyond the edge."""
        return self.land.map.at(self.land.square(at)).replace(UNSEEN, "")

    def is_furniture(self, place: Place) -> bool:
        return all(self.mark(point).isdigit() for point in place.points)

    def is_way_out(self, place: Place) -> bool:
        return any(map(self.land.has_left, place.points))

    def people_at(self, place: Place, squares: float = 0) -> list[Character]:
        """Those on their feet there, or within so many squares."""
        feet, people = squares * self.land.map.feet, (each for each, _ in self.fight.in_sight(self.game))
        return [
            each
            for each in people
            if each is not self.character and knows_of(self.character, each) and not each.effects.invisible
            if any(self.land.feet_between(self.fight.where(self.game, each), at) <= feet for at in place.points)
        ]

    def around(self, points: Sequence[Point]) -> list[Point]:
        offsets = (-self.land.map.feet, 0, self.land.map.feet)
        return [Point(at.x + x, at.y + y) for at, x, y in product(points, offsets, offsets)]

    def aim_point(self, place: Place) -> Point:
        """The middle of what he can see of it. A wall or a shut door is hit on its near face."""
        heart, faces = middle_of(place), self.around([at for at in place.points if self.mark(at) in (WALL, DOOR)])
        seen = [at for at in place.points if self.land.sees(self.at, at)]
        seen = seen or [at for at in faces if self.mark(at) and self.land.sees(self.at, at)]
        return min(seen or place.points, key=lambda at: (math.dist(at, heart), math.dist(at, self.at)))

    def past(self, place: Place) -> Point:
        """The first square beyond it, on a straight line from him."""
        point = self.aim_point(place)
        while point in place.points:
            ahead = towards(self.at, point, math.dist(self.at, point) + self.land.map.feet)
            point = self.land.centre(self.land.square(ahead))
        return point

    def far_side(self, door: Door) -> Point | None:
        """It may be unseen as yet. None if he is in the doorway, where neither side is the far one."""
        *_, near = self.at, *(self.land.path_to_door(Walker(self.at, opens_doors=True), door) or ())
        (column, row), feet = door.square, self.land.map.feet
        if door.line:
            x1, y1, x2, y2 = (each * feet / FINE for each in door.line)
            middle, leads_down, stride = Point((x1 + x2) / 2, (y1 + y2) / 2), abs(x2 - x1) > abs(y2 - y1), feet * 0.6
        else:
            jambs = (self.land.map.at(Square(column + side, row)) for side in (-1, 1))
            middle, stride = self.land.centre(door.square), feet
            leads_down = any(jamb in (WALL, DOOR, WINDOW) for jamb in jambs)
        offset = middle.y - near.y if leads_down else middle.x - near.x
        if abs(offset) < feet / 2 and not door.line:
            return None
        stride = math.copysign(stride, offset)
        beyond = Point(middle.x, middle.y + stride) if leads_down else Point(middle.x + stride, middle.y)
        return self.land.centre(self.land.square(beyond))


def middle_of(place: Place) -> Point:
    return Point(*(sum(numbers) / len(numbers) for numbers in zip(*place.points, strict=True)))


def terrain_of(game: Game, fight: Fight, character: Character, earlier: Sequence[Step] = ()) -> Terrain | None:
    """None on open ground. A hero's echo is public, so even the GM orders him by what the heroes know."""
    if (land := map_ground(game)) is None:
        return None
    if not character.is_npc:
        need_entrance(game)
    fighter = fight.enlist(character)
    steps = [*(fighter.steps if fighter.committed else ()), *earlier]
    moves = [Step(verb="run", target=each.target) if each.verb in ("strike", "pin") else each for each in steps]
    here = fight.where(game, character)
    terrain = Terrain(game, fight, character, land if character.is_npc else land.known(), here)
    return terrain.after(steps, ends_at(game, fight, character, moves))
