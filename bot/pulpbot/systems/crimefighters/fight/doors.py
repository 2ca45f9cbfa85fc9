"""Opening and shutting a door in a fight."""

from typing import TYPE_CHECKING, cast

from pulpbot.core.account import deed, does, tell
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.fight.steps import Step
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.refusal import Refusal
from pulpbot.world.ground.doors import swing
from pulpbot.world.ground.ground import Ground, Walker
from pulpbot.world.ground.layout import Layout, ground
from pulpbot.world.ground.model import Door, Point

if TYPE_CHECKING:
    from pulpbot.world.ground.mapped import MapGround


def as_map(land: Ground) -> "MapGround":
    return cast("MapGround", land)


def door_at(land: Ground, points: tuple[Point, ...]) -> Door | None:
    return next(iter(as_map(land).doors_at(points)), None) if land.map else None


def is_at_door(game: Game, at: Point, door: Door) -> bool:
    return as_map(ground(game)).path_to_door(Walker(at), door) == ()


def swing_door(turn: Turn, character: Character, door: Door, is_open: bool) -> bool:
    was_seen, doors_seen = not character.is_unseen, turn.game.one(Layout).state.seen_doors
    try:
        swung = swing(turn.game, door, is_open, by=character)
    except Refusal:
        tell(turn, does(character, "cannot shut the door: someone is in the doorway."))
        return False
    # The table learns of a door only by seeing it.
    name = "a door" if character.is_npc else f"the door at {door.square}"
    act = f"{'opens' if is_open else 'shuts'} {name}." if swung else f"tries {name}. It is **locked**."
    is_noticed = not set(doors_seen) <= set(turn.game.one(Layout).state.seen_doors)
    tell(turn, deed(None if was_seen else character, character, " ", act))
    if is_noticed and not was_seen and character.is_unseen:
        tell(turn, f"The door at {door.square} {'opens' if is_open else 'shuts'}.")
    return swung


def work_door(turn: Turn, fight: Fight, character: Character, step: Step) -> None:
    land, is_open = ground(turn.game), step.verb == "open"
    door = door_at(land, step.goal)
    if door is None or not is_at_door(turn.game, fight.where(turn.game, character), door):
        tell(turn, does(character, "cannot reach the door."))
    elif as_map(land).is_open(door) == is_open:
        tell(turn, does(character, f"finds the door {step.verb} already."))
    else:
        swing_door(turn, character, door, is_open)
