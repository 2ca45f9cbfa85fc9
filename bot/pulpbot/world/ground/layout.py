"""Where everything in a game stands. Every distance is worked out from here."""

from pulpbot.core.state import Entity, Game
from pulpbot.world.ground.ground import Ground, ground_of
from pulpbot.world.ground.model import Map, MapState, Point
from pulpbot.world.sheets import Sheet


class LaidMap(Entity):
    """Apart from the layout, so that a move does not log the whole map."""

    kind = "map"

    map: Map | None = None
    # Where those who turn up are put, by side or by name.
    places: dict[str, str] = {}


class Layout(Entity):
    """The GM's secret as a whole. With no map it is empty between fights and chases."""

    kind = "layout"

    state: MapState = MapState()
    # By the id of a person, a charge or a car.
    at: dict[int, Point] = {}
    # Where each one's last move began, and its turns.
    trails: dict[int, tuple[Point, ...]] = {}


def ground(game: Game) -> Ground:
    """The truth. A player's paths, menus and refusals come from its `known()`."""
    return ground_of(game.one(LaidMap).map, game.one(Layout).state)


def position(game: Game, thing_id: int) -> Point | None:
    return game.one(Layout).at.get(thing_id)


def put(game: Game, thing_id: int, at: Point | None, trail: tuple[Point, ...] = ()) -> None:
    """None takes it off the ground. Call `look_around` once everyone has moved."""
    layout = game.one(Layout)
    layout.at.pop(thing_id, None)
    layout.trails.pop(thing_id, None)
    if at is not None:
        layout.at[thing_id] = at
    if trail:
        layout.trails[thing_id] = trail


def heroes_eyes(game: Game) -> list[Point]:
    awake = (sheet for sheet in game.all(Sheet) if not (sheet.is_npc or sheet.retired or sheet.looks == "down"))
    return [at for sheet in awake if (at := position(game, sheet.id)) is not None]


def look_around(game: Game) -> None:
    game.one(Layout).state = ground(game).look(heroes_eyes(game)).state
