"""Opening and shutting a door in a fight."""

from typing import TYPE_CHECKING, cast

from pulpbot.core.account import does, tell
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.fight.steps import Step
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.refusal import Refusal
from pulpbot.world.ground.ground import Ground, Walker
from pulpbot.world.ground.layout import Layout, ground, look_around
from pulpbot.world.ground.model import Door, Point

if TYPE_CHECKING:
    from pulpbot.world.ground.mapped import MapGround


def as_map(land: Ground) -> "MapGround":
    return cast("MapGround", land)


def door_at(land: Ground, points: tuple[Point, ...]) -> Door | None:
    return next(iter(as_map(land).doors_at(points)), None) if land.map else None


def is_at_door(game: Game, at: Point, door: Door) -> bool:
    return as_map(ground(game)).path_to_door(Walker(at), door) == ()


def swing_door(turn: Turn, fight: Fight, character: Character, door: Door, is_open: bool) -> None:
    game = turn.game
    people = [fight.where(game, each) for each, _ in fight.in_sight(game)]
    try:
        game.one(Layout).state = as_map(ground(game)).with_door(door, is_open, people).state
    except Refusal:
        tell(turn, does(character, "cannot shut the door: someone is in the doorway."))
        return
    if is_open:
        look_around(game)
    # The table learns a door's square only by seeing it.
    where = f" at {door.square}"
    tell(turn, does(character, f"{'opens' if is_open else 'shuts'} the door", *[where] * (not character.is_npc), "."))


def work_door(turn: Turn, fight: Fight, character: Character, step: Step) -> None:
    land, is_open = ground(turn.game), step.verb == "open"
    door = door_at(land, step.goal)
    if door is None or not is_at_door(turn.game, fight.where(turn.game, character), door):
        tell(turn, does(character, "cannot reach the door."))
    elif as_map(land).is_open(door) == is_open:
        tell(turn, does(character, f"finds the door {step.verb} already."))
    else:
        swing_door(turn, fight, character, door, is_open)
