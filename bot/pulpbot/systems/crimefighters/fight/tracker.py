"""The fight at a glance: what anyone can see, and what only the GM can."""

from collections.abc import Callable

from pulpbot.core.messages import GM, Audience, Card
from pulpbot.core.state import Game
from pulpbot.systems.crimefighters.combat.aim import COVER_NAMES
from pulpbot.systems.crimefighters.combat.sightlines import has_map
from pulpbot.systems.crimefighters.combat.telling import short_name
from pulpbot.systems.crimefighters.combat.weapons import usual_gun
from pulpbot.systems.crimefighters.explosives.fuses import Fuse
from pulpbot.systems.crimefighters.fight.doors import as_map
from pulpbot.systems.crimefighters.fight.state import Fight, Fighter
from pulpbot.systems.crimefighters.fight.steps import describe
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.sheet import condition
from pulpbot.words.text import counted, dotted, escape, lines, listed, mention
from pulpbot.words.units import MINUTE, show_feet
from pulpbot.world.clock import Timer, now
from pulpbot.world.ground.layout import ground, position

Row = Callable[[Game, Fight, Character, Fighter], str]


def _plans(game: Game, character: Character, fighter: Fighter) -> str:
    doing = describe(game, character, fighter.steps) + (f", {fighter.worked} s done" if fighter.worked else "")
    if not fighter.next_steps:
        return doing
    if character.is_npc:
        return f"{doing}, and keeps at it"
    return f"{doing}; then {describe(game, character, fighter.next_steps)}"


def _nearest_hero(game: Game, fight: Fight, npc: Character) -> tuple[int, str]:
    """How far, and who, if the heroes are not all that far."""
    land, at = ground(game), fight.where(game, npc)
    heroes = (each for each, fighter in fight.in_sight(game) if fighter.side == "heroes" and not each.is_unseen)
    ranges = [(round(land.feet_between(at, fight.where(game, hero))), str(hero)) for hero in heroes]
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


def _where(game: Game, fight: Fight, character: Character, fighter: Fighter) -> str:
    """On open ground, nothing for those at the range in the heading."""
    where = whereabouts(game, fight, character, fighter)
    is_usual = not has_map(game) and where.endswith(" off") and where == f"{closest_range(game, fight)} off"
    return "" if is_usual else where


def _placing(fight: Fight, character: Character, fighter: Fighter) -> list[str]:
    if character.down:
        return []
    return [
        (fighter.absent or "") if character.status == "free" else character.status,
        "held" if character.held_by is not None else "",
        "" if fighter.cover == "none" else COVER_NAMES[fighter.cover],
        "" if fighter.concealment in (None, "none", fight.concealment) else f"in {fighter.concealment}",
        "moving" if fighter.moving else "",
        "prone" if fighter.prone else "",
    ]


def _hit_points(character: Character) -> str:
    return f"HP {character.hit_points_left}/{character.hit_points}"


def _known(game: Game, fight: Fight, character: Character, fighter: Fighter) -> str:
    weapon = character.weapons[0].status if character.weapons and not (character.is_npc and character.down) else ""
    where = dotted(_where(game, fight, character, fighter), "unseen" * character.out_of_sight)
    state = dotted(_hit_points(character), condition(character), weapon, where, *_placing(fight, character, fighter))
    plans = _plans(game, character, fighter)
    return lines(f"**{short_name(character)}** · {state}", plans and f"↳ {plans}")


def npc_looks(fight: Fight, npc: Character, fighter: Fighter) -> str:
    """Only how he looks, and what he is visibly in the middle of."""
    if npc.effects.invisible:
        return "nowhere to be seen"
    if npc.out_of_sight:
        return "out of sight"
    return dotted(npc.visible_harm, *_placing(fight, npc, fighter), fighter.steps[0].looks if fighter.worked else "")


def _seen(game: Game, fight: Fight, character: Character, fighter: Fighter) -> str:
    if character.is_private:
        where = "" if character.is_unseen else _where(game, fight, character, fighter)
        return dotted(f"**{character}**", npc_looks(fight, character, fighter), where)
    return _known(game, fight, character, fighter)


def _scene(game: Game, fight: Fight) -> str:
    apart = "" if has_map(game) else closest_range(game, fight)
    return dotted(apart and f"Range {apart}", "" if fight.concealment == "none" else fight.concealment)


def _prepared(fight: Fight) -> str:
    return f"{listed(fight.prepared)} prepared" if fight.prepared else ""


def waiting_for(game: Game, fight: Fight, mentions: bool = False) -> str:
    if not (undecided := fight.undecided(game)):
        return "Everyone has declared. Over to the GM."
    names = [f"{hero} ({mention(hero.owner)})" if mentions else str(hero) for hero in undecided if hero.owner]
    return f"Waiting for {listed(names + ['the GM'] * (GM in fight.awaited(game)))}."


def vitals(hero: Character) -> str:
    gun = usual_gun(hero)
    rounds = ("jammed" if gun.jammed else counted(gun.rounds, "round")) if gun else ""
    return dotted(f"{hero}: {_hit_points(hero)}", rounds)


def _sides(game: Game, fight: Fight, cast: list[tuple[Character, Fighter]], row: Row) -> str:
    sides: dict[str, list[str]] = {}
    for character, fighter in cast:
        if fighter.absent != "out":
            sides.setdefault(fighter.side, []).append(row(game, fight, character, fighter))
    return lines(*(lines(f"__{side.title()}__", *rows) for side, rows in sides.items()))


def tracker(game: Game, fight: Fight, reader: Audience) -> Card:
    scene, cast = _scene(game, fight), fight.cast(game)
    if reader == GM:
        scene, sides = dotted("**For your eyes only**", scene, _prepared(fight)), _sides(game, fight, cast, _known)
        fuses = [fuse.truth(game) for fuse in game.all(Fuse)]
    else:
        sides = _sides(game, fight, [(each, fighter) for each, fighter in cast if not each.hidden], _seen)
        # In the order they were lit, and with no time: a fuse that is overdue is just still burning.
        fuses = [f"Burning: {fuse.name} {fuse.whereabouts(game)}" for fuse in game.all(Fuse) if fuse.seen]
    text = lines(scene, sides, *fuses, waiting_for(game, fight))
    return Card(title=f"Fight tracker, second {fight.second}", text=text)


def screen_orders(game: Game, fight: Fight) -> str:
    """For the GM's screen, which has everyone's wounds and weapons already."""
    rows = [
        dotted(
            f"**{short_name(character)}**",
            "bystander" if character.allegiance == "out" and fighter.absent else fighter.side,
            _where(game, fight, character, fighter),
            *_placing(fight, character, fighter),
            "down" if character.down else _plans(game, character, fighter) or "no orders",
        )
        for character, fighter in fight.cast(game)
    ]
    return lines(dotted(f"Second {fight.second}", _scene(game, fight), _prepared(fight)), *rows)


def still_live(game: Game, fight: Fight) -> str:
    """For the GM alone: whoever and whatever could yet turn a fight that looks over."""
    lurking = [
        f"{character.gm_name}: {_plans(game, character, fighter) or 'no orders'}"
        for character, fighter in fight.standing(game)
        if character.hidden
    ]
    timers = [timer for timer in game.all(Timer) if isinstance(timer, Fuse) or timer.due <= now(game) + MINUTE]
    live = [*lurking, *(entry[1] for timer in timers if (entry := timer.screen(game)))]
    return lines("**Still live:**", *live) if live else ""
