"""Where people are, in words."""

from pulpbot.core.state import Game
from pulpbot.systems.crimefighters.combat.sightlines import feet_apart, has_map
from pulpbot.systems.crimefighters.fight.doors import as_map
from pulpbot.systems.crimefighters.fight.state import Fight, Fighter
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.text import dotted, escape, listed
from pulpbot.words.units import show_feet
from pulpbot.world.ground.layout import ground, position


def _nearest_hero(game: Game, fight: Fight, npc: Character) -> tuple[int, str]:
    """How far, and who, if the heroes are not all that far."""
    land, at = ground(game), fight.where(game, npc)
    heroes = (each for each, fighter in fight.in_sight(game) if fighter.side == "heroes" and not each.is_unseen)
    ranges = [(feet_apart(land, at, fight.where(game, hero)), str(hero)) for hero in heroes]
    feet, name = min(ranges, key=lambda pair: pair[0], default=(-1, ""))
    return feet, name * any(other != feet for other, _ in ranges)


def _ranges(game: Game, fight: Fight) -> list[int]:
    foes = (each for each, fighter in fight.in_sight(game) if fighter.side != "heroes" and not each.is_unseen)
    return [feet for foe in foes if (feet := _nearest_hero(game, fight, foe)[0]) >= 0]


def closest_range(game: Game, fight: Fight) -> str:
    """Between any two on opposite sides whom the table sees. With no such two, the range that newcomers get."""
    if ranges := _ranges(game, fight):
        return show_feet(min(ranges))
    return "" if has_map(game) else show_feet(fight.opening_range)


def whereabouts(game: Game, fight: Fight, character: Character, fighter: Fighter) -> str:
    """On a map his square and spot, and for anyone not on the heroes' side how far he is from them."""
    land = ground(game)
    if fighter.absent in ("fled", "out") or (land.map and position(game, character.id) is None):
        return ""
    place = ""
    if land.map:
        square = as_map(land).square(fight.where(game, character))
        spots = [spot for spot in land.map.spots if square in spot.squares]
        spot = min(spots, key=lambda spot: len(spot.squares), default=None)
        place = f"{square}, {escape(spot.name)}" if spot else str(square)
    if fighter.side == "heroes" or character.down:
        return place
    feet, hero = _nearest_hero(game, fight, character)
    return dotted(place, f"{show_feet(feet)} {f'from {hero}' if hero else 'off'}" * (feet >= 0))


def everyones_whereabouts(game: Game, fight: Fight) -> dict[int, str]:
    """On open ground, nothing for those at the closest range, which the tracker's heading gives."""
    usual = "" if has_map(game) else f"{closest_range(game, fight)} off"
    places = {each.id: whereabouts(game, fight, each, fighter) for each, fighter in fight.cast(game)}
    return {each: where for each, where in places.items() if where != usual}


def still_running(game: Game, fight: Fight) -> list[str]:
    """For when the clock stops with people in mid-stride."""
    places: dict[str, list[Character]] = {}
    for character, fighter in fight.in_sight(game):
        if fighter.running and fighter.covered and not character.is_unseen:
            places.setdefault(whereabouts(game, fight, character, fighter), []).append(character)
    return [
        f"{listed(runners)} {'are' if runners[1:] else 'is'} running{where and ': '}{where}."
        for where, runners in places.items()
    ]
