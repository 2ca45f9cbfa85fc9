"""The fight at a glance: what anyone can see, and what only the GM can."""

from pulpbot.game.messages import Card
from pulpbot.game.state import Game
from pulpbot.game.text import dotted, lines, listed, mention
from pulpbot.game.units import show_feet
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.combat.aim import COVER_NAMES
from pulpbot.systems.crimefighters.explosives.fuses import Fuse
from pulpbot.systems.crimefighters.fight.state import Fight, Fighter
from pulpbot.systems.crimefighters.fight.steps import Step
from pulpbot.systems.crimefighters.sheets.sheet import condition


def describe(game: Game, character: Character, steps: list[Step]) -> str:
    return ", ".join(step.describe(game, character) for step in steps)


def _plans(game: Game, character: Character, fighter: Fighter) -> str:
    doing = describe(game, character, fighter.steps) + (f", {fighter.worked} s done" if fighter.worked else "")
    following = describe(game, character, fighter.next_steps)
    if character.is_npc:
        return f"{doing}, and keeps at it" if following else doing
    return f"{doing}; then {following}" if following else doing


def _placing(fight: Fight, character: Character, fighter: Fighter) -> list[str]:
    return [
        fighter.absent or "",
        "held" if character.held_by is not None else "",
        "" if fighter.feet is None else f"{show_feet(fighter.feet)} off",
        "" if fighter.cover == "none" else COVER_NAMES[fighter.cover],
        "" if fighter.concealment in (None, "none", fight.concealment) else f"in {fighter.concealment}",
        "moving" if fighter.moving else "",
        "prone" if fighter.prone else "",
    ]


def _seen(game: Game, fight: Fight, character: Character, fighter: Fighter) -> str:
    """Of an NPC, only how he looks and what he is visibly in the middle of."""
    if character.effects.invisible:
        return f"**{character}** · nowhere to be seen"
    placing = [] if character.down else _placing(fight, character, fighter)
    if character.is_npc:
        doing = fighter.steps[0].looks if fighter.worked else ""
        return dotted(f"**{character}**", character.looks, *placing, doing)
    weapon = character.weapons[0].status if character.weapons else ""
    health = f"HP {character.hit_points_left}/{character.hit_points}"
    plans = _plans(game, character, fighter)
    return lines(dotted(f"**{character}**", health, condition(character), weapon, *placing), plans and f"↳ {plans}")


def _scene(fight: Fight) -> str:
    return dotted(f"Range {show_feet(fight.feet)}", "" if fight.concealment == "none" else fight.concealment)


def waiting_for(game: Game, fight: Fight, mentions: bool = False) -> str:
    undecided = fight.undecided(game)
    names = [f"{hero} ({mention(hero.owner)})" if mentions else str(hero) for hero in undecided if hero.owner]
    if any(character.is_npc for character in undecided):
        names.append("the GM")
    return f"Waiting for {listed(names)}." if names else "Everyone has declared."


def public_tracker(game: Game, fight: Fight) -> Card:
    sides: dict[str, list[str]] = {}
    for character, fighter in fight.cast(game):
        if not character.hidden and fighter.absent != "out":
            sides.setdefault(fighter.side, []).append(_seen(game, fight, character, fighter))
    # In the order they were lit, and with no time: a fuse that is overdue is just still burning.
    fuses = [f"Burning: {fuse.name} {fuse.whereabouts(game)}" for fuse in game.all(Fuse) if fuse.seen]
    sections = [lines(f"__{side.title()}__", *rows) for side, rows in sides.items()]
    text = lines(_scene(fight), *sections, *fuses, waiting_for(game, fight))
    return Card(title=f"Fight tracker, second {fight.second}", text=text)


def gm_tracker(game: Game, fight: Fight) -> str:
    rows = [
        dotted(
            f"**{character.gm_name}**",
            fighter.side,
            *_placing(fight, character, fighter),
            "down" if character.down else _plans(game, character, fighter) or "no orders",
        )
        for character, fighter in fight.cast(game)
    ]
    prepared = f"{listed(fight.prepared)} prepared" if fight.prepared else ""
    return lines(dotted(f"Second {fight.second}", _scene(fight), prepared), *rows)
