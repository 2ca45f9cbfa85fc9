"""Opening and shutting a door, whoever does it."""

import math
from typing import TYPE_CHECKING

from pulpbot.core.state import Game
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import clip, escape, listed
from pulpbot.world.ground.layout import Layout, look_around, map_ground, standing
from pulpbot.world.ground.model import Door
from pulpbot.world.sheets import Sheet

if TYPE_CHECKING:
    from pulpbot.world.ground.mapped import MapGround


def swing(game: Game, door: Door, is_open: bool, by: Sheet | None = None) -> bool:
    """False if it is locked against a hero. NPCs and the GM have the key. Refuses to shut it on anyone in view."""
    ground, layout = map_ground(game), game.one(Layout)
    assert ground, "only a map has doors"
    if is_open and door.square in layout.locked:
        if by and not by.is_npc:
            return False
        layout.locked.remove(door.square)
    people = [at for sheet, at in standing(game) if not sheet.is_concealed]
    layout.state = ground.with_door(door, is_open, people).state
    look_around(game)
    return True


def doors_meant(ground: "MapGround", typed: str) -> list[Door]:
    """The door at a square or spot, or both leaves of a double one."""
    place = ground.find(typed)
    doors = ground.doors_at(place.points)
    if not doors:
        raise Refusal(f"There is no door at {escape(place.name)}. Give its square, as in `at:G7`.")
    if any(math.dist(door.square, doors[0].square) > 1 for door in doors):
        squares = clip(listed(dict.fromkeys(door.square for door in doors), "or"), 200)
        raise Refusal(f"That could be the door at {squares}. Give its square.")
    return doors
