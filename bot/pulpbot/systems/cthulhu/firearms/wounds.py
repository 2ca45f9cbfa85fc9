"""Hit locations, their capacities, and what a wound does to each."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from pulpbot.game.action import GMAction
from pulpbot.game.messages import Menu, Option
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import find_sheet
from pulpbot.game.text import dotted, escape, lines, small
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.amounts import read_amount, roll_amount
from pulpbot.systems.cthulhu.firearms.factors import read_factor
from pulpbot.systems.cthulhu.firearms.guns import GunRack, all_guns
from pulpbot.systems.cthulhu.firearms.tables import SHOOTING
from pulpbot.systems.cthulhu.harm import roll_to_stay_up
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.tables import BODY, LOCATION_NAMES, Location

Effect = Literal["", "useless", "CON roll or out", "out", "dead"]

_USUAL_DAMAGE = ("1d6", "1d8", "1d10", "1d10+2", "2d6", "2d6+4", "3d6", "4d6")
_NO_GUN = "Pick the damage. The shooter has no gun; `/firearms equip` gives one."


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
    # The gun's name, if it has one.
    gun: str = ""


@dataclass(frozen=True)
class _Hit:
    location: Location
    # 0 if nobody knows it.
    capacity: int
    # The table hears only this where armour and capacity are the GM's secret.
    rolled: int
    total: int
    working: str

    def told(self, damage: int) -> str:
        return f"{self.location.name.capitalize()}: **{damage}** damage"


def strike(account: Account, bullet: Bullet, victim: Investigator | None) -> None:
    face = None if bullet.location else account.dice.roll(20)
    location = bullet.location or BODY.locations.at(face or 0)
    located = f"d20 ({face})" if face else ""
    if bullet.damage is None:
        _leave_to_the_gm(account, bullet, location, victim)
        account.show_working(located)
        return
    damage = roll_amount(bullet.damage, account.dice)
    capacity = bullet.capacity or (victim.capacity(location) if victim else 0)
    stopped, armoured = _armour(bullet, victim)
    impaled = f"impale +{capacity}" if capacity else "the impale adds the location's capacity"
    hit = _Hit(
        location=location,
        capacity=capacity,
        rolled=damage.total,
        total=max(0, damage.total - stopped) + capacity * bullet.impales,
        working=dotted(located, str(damage), armoured, impaled * bullet.impales),
    )
    if victim:
        _wound(account, hit, victim)
    else:
        _tell_without_a_sheet(account, hit, is_secret=account.turn.is_gm and bool(bullet.armour or bullet.capacity))


def _armour(bullet: Bullet, victim: Investigator | None) -> tuple[int, str]:
    """What it stops, and the working."""
    armour = victim.armour if victim and bullet.armour is None else bullet.armour
    if not armour:
        return 0, ""
    if bullet.armour_factor is None:
        return armour, f"armour -{armour}, in full for want of a factor"
    stopped = math.floor(armour * bullet.armour_factor)
    return stopped, f"armour {armour} × {bullet.armour_factor} stops {stopped}"


def _tell_without_a_sheet(account: Account, hit: _Hit, is_secret: bool) -> None:
    effect = effect_of(hit.location, hit.total, hit.capacity) if hit.capacity else ""
    over = effect and f"That is over its capacity of {hit.capacity}: **{effect}**"
    in_full = lines(hit.told(hit.total), small(hit.working), over)
    account.say(hit.told(hit.rolled) if is_secret else in_full, in_full)


def _wound(account: Account, hit: _Hit, victim: Investigator) -> None:
    place, before = hit.location.name, victim.condition
    wounds = victim.wounds[place] = victim.wounds.get(place, 0) + hit.total
    effect = effect_of(hit.location, wounds, hit.capacity) if hit.total else ""
    must_roll = effect == "CON roll or out" and not before
    to_stay_up = f"to stay conscious, {roll_to_stay_up(account, victim)}" if must_roll else ""
    victim.knocked_out |= effect == "out"
    victim.dead |= effect == "dead"

    in_all = f", {wounds} in all" * (wounds > hit.total)
    numbers = dotted(f"{hit.told(hit.total)}{in_all} (capacity {hit.capacity})", "**useless**" * (effect == "useless"))
    now = f"{victim.gm_name} is **{victim.condition}**." * (victim.condition != before)
    if victim.is_npc:
        drops = f"**{victim} drops.**" * (victim.down and not before and not victim.hidden)
        account.say(lines(hit.told(hit.rolled), drops), lines(f"{victim.gm_name} · {numbers}", now))
    else:
        account.say(lines(numbers, now))
    account.show_working(dotted(hit.working, to_stay_up), victim)


def _leave_to_the_gm(account: Account, bullet: Bullet, location: Location, victim: Investigator | None) -> None:
    """The source gives no damage for two of its guns."""
    place = location.name.capitalize()
    if not (victim and account.turn.has_gm):
        account.say(f"{place}. To roll damage, add `damage:1d10`.")
        return
    account.say(f"{place}: the GM picks the damage.")
    ask = f"Pick the damage of the {escape(bullet.gun)}; I will remember it." if bullet.gun else _NO_GUN
    if ask not in account.withheld:
        account.aside(ask)
    menu = Menu(
        label=f"Damage to {victim.name}'s {location.name}…",
        options=tuple(Option(label=dice, value=dice) for dice in _USUAL_DAMAGE),
        action=PickDamage(victim_id=victim.id, location=location.name, bullet=replace(bullet, location=None)),
        once=True,
    )
    account.gm_controls.append(menu)


def _still_here(turn: Turn, victim_id: int) -> Investigator:
    if victim := turn.game.get(Investigator, victim_id):
        return victim
    raise Refusal("They are no longer in the game. Name someone else with `/firearms wound`.")


class PickDamage(GMAction):
    picked: tuple[str, ...] = ()
    victim_id: int
    location: str
    bullet: Bullet

    def resolve(self, turn: Turn) -> None:
        victim, damage = _still_here(turn, self.victim_id), read_amount(self.picked[0], "damage")
        gun = all_guns(turn.game).get(self.bullet.gun)
        if gun and gun.damage is None:
            turn.game.one(GunRack).entered[gun.name] = gun.model_copy(update={"damage": damage})
        account = Account(turn).among(victim)
        account.say_deed(victim, "takes the earlier hit.")
        strike(account, replace(self.bullet, damage=damage, location=LOCATION_NAMES.pick(self.location, "")), victim)
        account.tell()


class WoundLocation(GMAction):
    """From the command, `who` names the victim. From a stray shot's menu, `picked` does."""

    who: str = ""
    picked: tuple[str, ...] = ()
    damage: str
    location: str | None = None
    armour_factor: str | None = None

    def resolve(self, turn: Turn) -> None:
        victim = _still_here(turn, int(self.picked[0])) if self.picked else find_sheet(turn, Investigator, self.who)
        bullet = Bullet(
            damage=read_amount(self.damage, "damage"),
            armour_factor=read_factor(self.armour_factor, "armour_factor") if self.armour_factor else None,
            location=LOCATION_NAMES.pick(self.location, "location") if self.location else None,
        )
        account = Account(turn).among(victim)
        account.say_deed(victim, "is hit by the stray shot." if self.picked else "is hit.")
        strike(account, bullet, victim)
        account.tell()
