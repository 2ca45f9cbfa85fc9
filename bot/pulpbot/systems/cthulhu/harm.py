"""Hit points: losing them, blows that take them, and getting them back."""

from dataclasses import replace
from typing import Annotated

from pulpbot.core.action import GMAction
from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.acting import InvestigatorAction
from pulpbot.systems.cthulhu.amounts import Rolled, read_amount, roll_amount
from pulpbot.systems.cthulhu.checks import SKILL, outcome_of, rating, rolled
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.options import AMOUNT, LOCATION, Modifier
from pulpbot.systems.cthulhu.tables import BODY, CORE, LOCATION_NAMES, Location
from pulpbot.words.text import dotted, lines
from pulpbot.world.chronicle import Chronicle
from pulpbot.world.options import ANYONE, SEVERAL
from pulpbot.world.sheets import find_sheet, find_sheets

_VERDICTS = {"impale": "**impales**", "success": "**hits**", "failure": "**misses**"}


def tell_state(account: Account, victim: Investigator, was_down: bool, numbers: str, deed: str = "") -> None:
    """The table sees an NPC drop, and nothing of how or why. It may hear the `deed` of anyone."""
    who = f"{victim.gm_name} {deed}".strip()
    in_full = dotted(f"{who}: {numbers}", victim.condition and f"**{victim.condition}**")
    if not victim.is_npc:
        account.say(in_full)
        return
    drops = f"**{victim} drops.**" * (victim.down and not was_down)
    if seen := lines(deed and f"{victim} {deed}.", drops):
        (account.among(victim) if victim.hidden else account).say(seen, in_full)
    else:
        account.aside(in_full)


def lose_hit_points(account: Account, victim: Investigator, told: int, damage: int, why: str, deed: str = "") -> None:
    """The table heard `told`, and `damage` is what is left after armour."""
    victim.be_seen_hit(told)
    before, was_down = victim.hit_points_left, victim.down
    victim.damage += damage
    if before > 0 >= victim.hit_points_left:
        victim.dying_since, victim.dying_seconds = account.turn.game.one(Chronicle).place, 0
    is_shock = damage * 2 >= before and not victim.down
    shock = f"shock, {victim.roll_to_stay_up(account.dice_of(victim))}" if is_shock else ""
    tell_state(account, victim, was_down, f"HP {before} → **{victim.hit_points_left}**", deed)
    account.show_working(dotted(why, shock), victim)
    if before > 0 >= victim.hit_points_left and not (victim.is_npc or victim.dead):
        account.show_working("Dies unless above 0 HP by the end of next round.")


def take_hit(account: Account, victim: Investigator, damage: int, armour: int, dice: str = "", deed: str = "") -> None:
    why = dotted(dice, f"armour -{armour}" * bool(armour))
    lose_hit_points(account, victim, damage, max(0, damage - armour), why, deed)


def suffer(account: Account, victim: Investigator, damage: Rolled, armour: int = 0) -> None:
    """Damage that no attack has announced."""
    take_hit(account, victim, damage.total, armour, damage.dice, f"takes **{damage.total}**")


class StrikeBlow(InvestigatorAction):
    skill: Annotated[str, SKILL, "A skill or a chance; Brawl if left out"] = "Brawl"
    damage: Annotated[str, AMOUNT, "Before the bonus; a fist's 1d3 if left out"] = CORE.fist
    target: Annotated[str | None, ANYONE, "Who takes the damage"] = None
    pointed: Annotated[bool, "The weapon can impale"] = False
    modifier: Modifier = 0

    def resolve(self, turn: Turn) -> None:
        attacker = self.actor_or_stand_in(turn)
        target = find_sheet(turn, Investigator, self.target) if self.target else None
        notation = read_amount(self.damage, "damage")
        chance = rating(turn, attacker, self.skill).plus("modifier", self.modifier)
        account = Account(turn).among(attacker, target)
        face = account.dice.roll(100)
        outcome = outcome_of(face, chance.total)
        outcome = "success" if outcome == "impale" and not self.pointed else outcome
        told = f"{_VERDICTS[outcome]}{f' {target}' if target else ''}"
        if outcome == "failure":
            account.say_deed(attacker, f"{told}.", rolled(chance, face))
        else:
            twice = f"+{notation}" * (outcome == "impale")
            damage = roll_amount(notation + twice + attacker.damage_bonus, account.dice)
            account.say_deed(attacker, f"{told} for **{damage.total}**.", dotted(rolled(chance, face), damage.dice))
            if target:
                take_hit(account, target, damage.total, target.armour)
        account.tell()


def _living(turn: Turn, who: str) -> list[Investigator]:
    """Harm and healing reach those of a group who are down, but not its dead."""
    group = find_sheets(turn, Investigator, who)
    return [person for person in group if not person.dead] or group


class HurtInvestigators(GMAction):
    who: Annotated[str, SEVERAL, "One or several"]
    damage: Annotated[str, AMOUNT, "Such as 4 or 2d6, rolled for each"]
    armour: Annotated[bool, "False if armour is no help"] = True

    def resolve(self, turn: Turn) -> None:
        whole = Account(turn)
        for victim in _living(turn, self.who):
            # To name those of the fallen who take it would tell the table which are alive.
            account = replace(whole, unseen=victim.hidden or (victim.is_npc and victim.down))
            damage = roll_amount(read_amount(self.damage, "damage"), account.dice)
            suffer(account, victim, damage, victim.armour if self.armour else 0)
        whole.tell()


class HealInvestigators(GMAction):
    who: Annotated[str, SEVERAL, "One or several"]
    amount: Annotated[str, AMOUNT, "First Aid's 1d3 if left out"] = CORE.first_aid
    location: Annotated[
        str | None, LOCATION, "A wound under the firearms rules; the worst if left out and no HP are lost"
    ] = None

    def resolve(self, turn: Turn) -> None:
        whole = Account(turn)
        for patient in _living(turn, self.who):
            if patient.dead:
                turn.object(f"{patient.gm_name} is dead.")
            if patient.condition == "dying" and patient.dying_since not in (None, turn.game.one(Chronicle).place):
                turn.object(
                    f"{patient.gm_name} was left dying in an earlier scene, and by the rules has died. "
                    "To mark that, use `/gm set` with `field:dead value:yes`."
                )
            account = whole.among(patient)
            healing = roll_amount(read_amount(self.amount, "amount"), account.dice)
            place = LOCATION_NAMES.pick(self.location, "location") if self.location else _worst_wound(patient)
            change = _mend(patient, place, healing.total) if place else _restore(patient, healing.total)
            patient.knocked_out = patient.dead = False
            patient.be_seen_hit(-healing.total)
            tell_state(account, patient, True, change, f"heals **{healing.total}**")
            account.show_working(healing.dice, patient)
        whole.tell()


def _worst_wound(patient: Investigator) -> Location | None:
    """None while there are hit points to get back, since those come first."""
    wounded = [place for place in BODY.locations.rows if patient.wounds.get(place.name) and not patient.damage]
    return max(wounded, key=lambda place: patient.wounds[place.name] / patient.capacity(place), default=None)


def _mend(patient: Investigator, place: Location, points: int) -> str:
    before = patient.wounds.pop(place.name, 0)
    if left := max(0, before - points):
        patient.wounds[place.name] = left
    return f"{place.name} {before} → **{left}**"


def _restore(patient: Investigator, points: int) -> str:
    before = patient.hit_points_left
    patient.damage = max(0, patient.damage - points)
    return f"HP {before} → **{patient.hit_points_left}**"
