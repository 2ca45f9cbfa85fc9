"""Meeting someone: whether, how far off, and who is caught unawares."""

from dataclasses import dataclass
from typing import Annotated

from pulpbot.core.account import deed, tell, working
from pulpbot.core.action import Action
from pulpbot.core.options import Takes
from pulpbot.core.turn import Turn
from pulpbot.dice import throw
from pulpbot.dice.source import Dice
from pulpbot.systems.crimefighters.figures.basics import ENCOUNTERS, Crowd, Terrain
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.text import dotted, lines
from pulpbot.words.units import YARD
from pulpbot.world.sheets import known_sheets


@dataclass(frozen=True)
class Distance:
    feet: int
    shown: str
    working: str


def roll_distance(turn: Turn, dice: Dice, terrain: Terrain, binoculars: int = 1) -> Distance:
    sighting = ENCOUNTERS.terrain[terrain]
    rolled = throw(sighting.dice, dice)
    heroes = [hero for hero in known_sheets(turn, Character) if not hero.is_npc and not hero.hindrance(turn.game)]
    sight = any(hero.power == "Sight" for hero in heroes)
    amount = rolled.total * binoculars * (2 if sight else 1)
    working = (
        f"{sighting.name} {rolled.working}{f' × {binoculars} binoculars' * (binoculars > 1)}{' × 2 Sight' * sight}"
    )
    return Distance(amount * (YARD if sighting.unit == "yd" else 1), f"{amount:,} {sighting.unit}", working)


def roll_surprise(dice: Dice, heroes_in: int = 1, foes_in: int = 1, others: str = "others") -> tuple[bool, bool, str]:
    """Whether the heroes are surprised, whether the others are, and the working."""
    heroes, foes = (dice.roll(ENCOUNTERS.surprise_one_in) for _ in range(2))
    return heroes <= heroes_in, foes <= foes_in, f"surprise d6: heroes {heroes}, {others} {foes}"


def close_in(dice: Dice, distance: Distance) -> Distance:
    """Surprise only ever brings the sides nearer."""
    rolled = throw(ENCOUNTERS.surprise_feet, dice)
    if rolled.total >= distance.feet:
        return distance
    return Distance(rolled.total, f"{rolled.total} ft", f"{distance.working}, cut by surprise to {rolled.working}")


def who_is_surprised(heroes: bool, foes: bool, others: str = "others") -> str:
    if heroes and foes:
        return "Both sides are surprised."
    if heroes or foes:
        return f"The {'heroes' if heroes else others} are **surprised**."
    return "Nobody is surprised."


class Encounter(Action):
    crowd: Annotated[Crowd | None, "How busy the place is; leave it out if the encounter is certain"] = None
    terrain: Annotated[Terrain, "Decides the distance; city if left out"] = "city"
    binoculars: Annotated[int, Takes(1, 50), "Their power, if the heroes are scanning"] = 1
    modifier: Annotated[int, Takes(-1, 19), "Added to the 1 of the 1-in-6, 1-in-10 or 1-in-20 chance"] = 0
    heroes_surprised: Annotated[int, Takes(0, 6), "Their chance in 6; 1 if left out"] = 1
    others_surprised: Annotated[int, Takes(0, 6), "Their chance in 6; 1 if left out"] = 1

    def resolve(self, turn: Turn) -> None:
        dice, check = turn.gm_or_open_dice, ""
        if self.crowd:
            sides, needed = ENCOUNTERS.one_in[self.crowd], max(0, 1 + self.modifier)
            face = dice.roll(sides)
            check = f"{needed} in {sides}, rolled {face}"
            if face > needed:
                tell(turn, deed(None, "**No encounter.**"), working(None, check), in_secret=True, reveal=True)
                return
        distance = roll_distance(turn, dice, self.terrain, self.binoculars)
        heroes, foes, surprise = roll_surprise(dice, self.heroes_surprised, self.others_surprised)
        if heroes or foes:
            distance = close_in(dice, distance)
        outcome = deed(None, f"**Encounter** at **{distance.shown}**. {who_is_surprised(heroes, foes)}")
        hint = "Add `crowd` to roll for whether there is one at all." * (self.crowd is None)
        rolls = working(None, lines(dotted(check, distance.working, surprise), hint))
        tell(turn, outcome, rolls, in_secret=True, reveal=True)
