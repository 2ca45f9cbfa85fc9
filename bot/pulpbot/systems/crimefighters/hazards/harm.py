"""Acid, jolted explosives, and any other damage that the GM cares to deal."""

from typing import Literal

from pulpbot.core.action import GMAction
from pulpbot.core.chance import Chance
from pulpbot.core.messages import GM, TABLE
from pulpbot.core.turn import Turn
from pulpbot.dice import DiceError, parse, throw
from pulpbot.dice.source import Dice
from pulpbot.systems.crimefighters.combat.attacks import Damage, inflict
from pulpbot.systems.crimefighters.combat.telling import open_harm, secret_harm, tell_health
from pulpbot.systems.crimefighters.explosives.blasts import charge_name, explode
from pulpbot.systems.crimefighters.figures.basics import COMBAT
from pulpbot.systems.crimefighters.figures.body import HAZARDS, Strength, Unstable
from pulpbot.systems.crimefighters.figures.checks import packed_risk
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.rolls import dice_for, is_unseen, roll_working, tell_deed
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import dotted, escape, lines, one_line, quoted, small
from pulpbot.world.sheets import find_sheet, find_sheets

MOST_DAMAGE = 999

Track = Literal["lethal", "hand-to-hand"]


def _suffer(turn: Turn, victim: Character, damage: Damage, outcome: str, working: str) -> None:
    was_down = victim.down
    inflict(turn, victim, damage)
    if is_unseen(victim):
        tell_deed(turn, victim, lines(f"{victim.gm_name} {outcome}", small(working)))
    else:
        turn.tell(TABLE, lines(f"{victim} {outcome}", open_harm(victim, was_down), small(working)))
    tell_health(turn, victim, secret_harm(victim))


def _roll_damage(notation: str, dice: Dice) -> tuple[int, str]:
    if notation.strip().removeprefix("-").isdecimal():
        amount, working = int(notation), ""
    else:
        try:
            if label := parse(notation).label:
                raise Refusal(f"`amount` takes only dice, not {quoted(label)}. Give the rest as `cause` or `track`.")
            rolled = throw(notation, dice)
        except DiceError as error:
            raise Refusal(str(error)) from None
        amount, working = max(0, rolled.total), f"{rolled.working} = **{rolled.total}**"
    if not 0 <= amount <= MOST_DAMAGE:
        raise Refusal(f"Damage goes from 0 to {MOST_DAMAGE}. Try `amount:5` or `amount:2d6`; `/gm set` heals.")
    return amount, working


class DealDamage(GMAction):
    target: str
    amount: str
    track: Track = "lethal"
    cause: str = ""

    def resolve(self, turn: Turn) -> None:
        cause = escape(one_line(self.cause))
        for victim in find_sheets(turn, Character, self.target):
            amount, working = _roll_damage(self.amount, dice_for(turn, victim))
            outcome = f"takes **{amount}** {self.track} damage{cause and ' from '}{cause}."
            _suffer(turn, victim, Damage(amount, working, self.track == "lethal"), outcome, working)


class SplashAcid(GMAction):
    target: str
    strength: Strength = "moderate"
    modifier: int = 0
    striking_scars: bool = False

    def resolve(self, turn: Turn) -> None:
        for victim in find_sheets(turn, Character, self.target):
            dice = dice_for(turn, victim)
            face = dice.roll(100)
            place = COMBAT.locations.at(face)
            amount, working = _roll_damage(
                HAZARDS.acid[self.strength] + f"{self.modifier:+}" * bool(self.modifier), dice
            )
            outcome = f"is burned by {self.strength} acid: {place.name}, **{amount}** damage."
            if place.name == HAZARDS.acid_scars and amount:
                outcome += self._scar(victim, amount, dice)
            damage = Damage(amount, working, lethal=True, location=place if amount else None)
            _suffer(turn, victim, damage, outcome, dotted(f"{place.name} ({face})", working))

    def _scar(self, victim: Character, amount: int, dice: Dice) -> str:
        striking = self.striking_scars and dice.roll(HAZARDS.striking_scar_one_in) == 1
        change = amount if striking else -amount
        victim.presence = max(1, victim.presence + change)
        return f" The scar is {'striking' if striking else 'ugly'}: Presence **{change:+}**."


class JoltExplosive(GMAction):
    explosive: Unstable
    amount: int = 1
    packed: bool = False
    carrier: str | None = None
    modifier: int = 0

    def resolve(self, turn: Turn) -> None:
        carrier = find_sheet(turn, Character, self.carrier) if self.carrier else None
        packed, loose = packed_risk(self.explosive), HAZARDS.loose_jolt[self.explosive]
        chance = Chance("Expertly packed", packed) if self.packed else Chance("Loosely packed", loose)
        chance = chance.plus("modifier", self.modifier)
        unseen = carrier is not None and carrier.hidden
        face = dice_for(turn, carrier).roll(100)
        verdict = "**sets off**" if face <= chance.total else "**does not set off**"
        outcome = f"The jolt {verdict} {charge_name(self.explosive, self.amount)}."
        turn.tell(GM if unseen else TABLE, lines(outcome, roll_working(chance, face)))
        if face <= chance.total:
            place = f"on {carrier}" if carrier and not unseen else "on the spot"
            explode(turn, self.explosive, self.amount, place, carrier, 0)
