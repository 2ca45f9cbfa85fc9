"""Hit locations, their capacities, and what a wound does to each."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pulpbot.game.action import GMAction
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import find_sheet
from pulpbot.game.text import dotted, lines, small
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.amounts import read_amount, roll_amount
from pulpbot.systems.cthulhu.firearms.factors import read_factor
from pulpbot.systems.cthulhu.firearms.tables import LOCATION_NAMES, SHOOTING
from pulpbot.systems.cthulhu.harm import roll_to_stay_up, tell_state
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.tables import BODY, Location

Effect = Literal["", "useless", "CON roll or out", "out", "dead"]


def effect_of(location: Location, wounds: int, capacity: int) -> Effect:
    if wounds <= capacity:
        return ""
    if location.part == "limb":
        return "useless"
    if wounds >= capacity * SHOOTING.deadly_multiple:
        return "dead"
    return "out" if location.part == "head" else "CON roll or out"


@dataclass(frozen=True)
class Bullet:
    damage: str | None
    armour_factor: Fraction | None = None
    # Rolled for if None.
    location: Location | None = None
    impales: bool = False
    # Typed in place of the victim's own.
    armour: int | None = None
    capacity: int | None = None


def strike(account: Account, bullet: Bullet, victim: Investigator | None) -> None:
    face = None if bullet.location else account.dice.roll(20)
    location = bullet.location or BODY.locations.at(face or 0)
    place, located = location.name.capitalize(), f"d20 ({face})" if face else ""
    if bullet.damage is None:
        account.say(f"{place}. The gun has no damage figure{', so the GM uses `/firearms wound`' * bool(victim)}.")
        account.show_working(located)
        return
    damage = roll_amount(bullet.damage, account.dice)
    capacity = bullet.capacity or (victim.capacity(location) if victim else None)
    stopped, armoured = _armour(bullet, victim)
    total = max(0, damage.total - stopped) + (capacity or 0) * bullet.impales
    impaled = f"impale +{capacity}" if capacity else "the impale adds the location's capacity"
    verdict = f"{place}: **{total}** damage"
    working = dotted(located, str(damage), armoured, impaled * bullet.impales)
    # An NPC's armour and capacity are secrets, on a sheet or typed by the GM. The table hears what the dice said.
    is_secret = victim.is_npc if victim else account.turn.is_gm and bool(bullet.armour or bullet.capacity)
    effect = effect_of(location, total, capacity) if capacity and not victim else ""
    over = effect and f"That is over its capacity of {capacity}: **{effect}**"
    in_full = lines(verdict, small(working), over)
    if is_secret:
        withheld = (
            lines(verdict, small(working), over) if total != damage.total or over else small(f"{place}: {working}")
        )
        account.say(f"{place}: **{damage.total}** damage", in_full, withheld)
    else:
        account.say(in_full)
    if victim and capacity:
        _wound(account, victim, location, total, capacity)


def _armour(bullet: Bullet, victim: Investigator | None) -> tuple[int, str]:
    """What it stops, and the working."""
    armour = victim.armour if victim and bullet.armour is None else bullet.armour
    if not armour:
        return 0, ""
    if bullet.armour_factor is None:
        return armour, f"armour -{armour}, in full for want of a factor"
    stopped = math.floor(armour * bullet.armour_factor)
    return stopped, f"armour {armour} × {bullet.armour_factor} stops {stopped}"


def _wound(account: Account, victim: Investigator, location: Location, damage: int, capacity: int) -> None:
    was_down = victim.down
    wounds = victim.wounds[location.name] = victim.wounds.get(location.name, 0) + damage
    effect = effect_of(location, wounds, capacity) if damage else ""
    must_roll = effect == "CON roll or out" and not was_down
    working = f"to stay conscious, {roll_to_stay_up(account, victim)}" if must_roll else ""
    victim.knocked_out |= effect == "out"
    victim.dead |= effect == "dead"
    numbers = dotted(f"{location.name} {wounds} (capacity {capacity})", "**useless**" * (effect == "useless"))
    tell_state(account, victim, was_down, numbers, working)


class WoundLocation(GMAction):
    """From the command, `who` names the victim. From a stray shot's menu, `picked` does."""

    who: str = ""
    picked: tuple[str, ...] = ()
    damage: str
    location: str | None = None
    armour_factor: str | None = None

    def resolve(self, turn: Turn) -> None:
        victim = (
            turn.game.get(Investigator, int(self.picked[0]))
            if self.picked
            else find_sheet(turn, Investigator, self.who)
        )
        if victim is None:
            raise Refusal("They are no longer in the game. Name someone else with `/firearms wound`.")
        bullet = Bullet(
            damage=read_amount(self.damage, "damage"),
            armour_factor=read_factor(self.armour_factor, "armour_factor") if self.armour_factor else None,
            location=LOCATION_NAMES.pick(self.location, "location") if self.location else None,
        )
        account = Account(turn).among(victim)
        account.say_deed(victim, "is hit by the stray shot." if self.picked else "is hit.")
        strike(account, bullet, victim)
        account.tell()
