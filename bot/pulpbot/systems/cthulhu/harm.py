"""Hit points: losing them, blows that take them, and getting them back."""

from pulpbot.game.action import GMAction
from pulpbot.game.chance import Chance
from pulpbot.game.sheets import find_sheet, find_sheets
from pulpbot.game.text import dotted
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.acting import InvestigatorAction, need_standing
from pulpbot.systems.cthulhu.amounts import read_amount, roll_amount
from pulpbot.systems.cthulhu.checks import outcome_of, rating, rolled
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.tables import CORE

_VERDICTS = {"impale": "**impales**", "success": "**hits**", "failure": "**misses**"}


def roll_to_stay_up(account: Account, victim: Investigator) -> str:
    """A CON roll, or out cold. Returns the working."""
    chance = Chance(f"CON × {CORE.roll_multiple}", victim.roll_against("CON"))
    face = (account.turn.secret_dice if victim.is_npc else account.dice).roll(100)
    victim.knocked_out = face > chance.total
    return rolled(chance, face)


def tell_state(account: Account, victim: Investigator, was_down: bool, numbers: str, working: str = "") -> None:
    """The table sees an NPC drop, and nothing of how or why."""
    in_full = dotted(f"{victim.gm_name}: {numbers}", victim.condition and f"**{victim.condition}**")
    if not victim.is_npc:
        account.say(in_full)
    elif victim.down and not was_down:
        account.among(victim).say(f"**{victim} drops.**", in_full)
    else:
        account.aside(in_full)
    account.show_working(working, victim)


def lose_hit_points(account: Account, victim: Investigator, damage: int, why: str = "") -> None:
    """`damage` is what is left after armour."""
    before, was_down = victim.hit_points_left, victim.down
    victim.damage += damage
    is_shock = damage * 2 >= before and not victim.down
    shock = f"shock, {roll_to_stay_up(account, victim)}" if is_shock else ""
    tell_state(account, victim, was_down, f"HP {before} → **{victim.hit_points_left}**", dotted(why, shock))
    if before > 0 >= victim.hit_points_left and not victim.is_npc:
        account.show_working("Death follows unless HP rise above 0 by the end of the next round.")


def _take_blow(account: Account, victim: Investigator, damage: int) -> None:
    lose_hit_points(account, victim, max(0, damage - victim.armour), f"armour -{victim.armour}" * bool(victim.armour))


class StrikeBlow(InvestigatorAction):
    skill: str = "Brawl"
    damage: str = CORE.fist
    target: str | None = None
    pointed: bool = False
    modifier: int = 0

    def resolve(self, turn: Turn) -> None:
        attacker = self.actor_or_stand_in(turn)
        target = find_sheet(turn, Investigator, self.target) if self.target else None
        notation = read_amount(self.damage, "damage")
        chance = rating(turn, attacker, self.skill).plus("modifier", self.modifier)
        need_standing(turn, attacker)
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
            account.say_deed(attacker, f"{told} for **{damage.total}**.", dotted(rolled(chance, face), str(damage)))
            if target:
                _take_blow(account, target, damage.total)
        account.tell()


class HurtInvestigators(GMAction):
    who: str
    damage: str
    armour: bool = True

    def resolve(self, turn: Turn) -> None:
        whole = Account(turn)
        for victim in find_sheets(turn, Investigator, self.who):
            account = whole.among(victim)
            damage = roll_amount(read_amount(self.damage, "damage"), account.dice)
            account.say(f"{victim} takes {damage}.")
            (_take_blow if self.armour else lose_hit_points)(account, victim, damage.total)
        whole.tell()


class HealInvestigators(GMAction):
    who: str
    amount: str = CORE.first_aid

    def resolve(self, turn: Turn) -> None:
        whole = Account(turn)
        for patient in find_sheets(turn, Investigator, self.who):
            if patient.dead:
                turn.object(f"{patient.gm_name} is dead.")
            account, before = whole.among(patient), patient.hit_points_left
            healing = roll_amount(read_amount(self.amount, "amount"), account.dice)
            patient.damage = max(0, patient.damage - healing.total)
            patient.knocked_out = patient.dead = False
            account.say(f"{patient} heals {healing}.")
            tell_state(account, patient, True, f"HP {before} → **{patient.hit_points_left}**")
        whole.tell()
