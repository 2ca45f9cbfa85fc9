"""Hit locations, their capacities, and what a wound does to each."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from pulpbot.game.action import GMAction
from pulpbot.game.messages import Menu, Option
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import find_sheet
from pulpbot.game.text import dotted, escape, lines, small
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.amounts import read_amount, roll_amount
from pulpbot.systems.cthulhu.firearms.bullets import Bullet, WaitingHit, WaitingHits
from pulpbot.systems.cthulhu.firearms.factors import read_factor
from pulpbot.systems.cthulhu.firearms.guns import GunRack, gun_names
from pulpbot.systems.cthulhu.firearms.tables import SHOOTING, HouseGun
from pulpbot.systems.cthulhu.harm import roll_to_stay_up
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.tables import BODY, LOCATION_NAMES, Location

Effect = Literal["", "useless", "CON roll or out", "out", "dead"]

_USUAL_DAMAGE = tuple(
    Option(label=dice, value=dice) for dice in ("1d6", "1d8", "1d10", "1d10+2", "2d6", "2d6+4", "3d6", "4d6")
)
_NO_GUN = "The shooter has no gun. Pick each hit's damage, or deal it with `/firearms wound`."


def effect_of(location: Location, wounds: int, capacity: int) -> Effect:
    if wounds <= capacity:
        return ""
    if location.part == "limb":
        return "useless"
    if wounds >= capacity * SHOOTING.deadly_multiple:
        return "dead"
    return "out" if location.part == "head" else "CON roll or out"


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
    numbers = dotted(f"{hit.told(hit.total)}{in_all} (can take {hit.capacity})", "**useless**" * (effect == "useless"))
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
    hit = WaitingHit(victim_id=victim.id, location=location.name, bullet=replace(bullet, location=None))
    if bullet.gun:
        account.turn.game.one(WaitingHits).add(hit)
        _ask_for_the_guns_damage(account, bullet.gun)
        return
    if _NO_GUN not in account.withheld:
        account.aside(_NO_GUN)
    label = f"Damage to {victim.name}'s {location.name}…"
    account.gm_controls.append(Menu(label=label, options=_USUAL_DAMAGE, action=PickDamage(**dict(hit)), once=True))


def _ask_for_the_guns_damage(account: Account, gun: str) -> None:
    ask = f"Pick the damage of the {escape(gun)}, or enter it with `/firearms gun`. I will then roll its hits."
    if ask not in account.withheld:
        account.aside(ask)
        menu = Menu(label=f"Damage of the {gun}…", options=_USUAL_DAMAGE, action=PickGunDamage(gun=gun), once=True)
        account.gm_controls.append(menu)


def _land(whole: Account, hit: WaitingHit, victim: Investigator, damage: str) -> None:
    account = whole.among(victim)
    account.say_deed(victim, "takes the earlier hit.")
    strike(account, replace(hit.bullet, damage=damage, location=LOCATION_NAMES.pick(hit.location, "location")), victim)


def land_waiting_hits(turn: Turn, gun: str, damage: str) -> None:
    account = Account(turn)
    for hit in turn.game.one(WaitingHits).take_those_of(gun):
        if (victim := turn.game.get(Investigator, hit.victim_id)) and not victim.retired:
            _land(account, hit, victim, damage)
    account.tell()


def _still_here(turn: Turn, victim_id: int) -> Investigator:
    if victim := turn.game.get(Investigator, victim_id):
        return victim
    raise Refusal("They are no longer in the game. Name someone else with `/firearms wound`.")


def _keep_damage(turn: Turn, gun: HouseGun, damage: str) -> None:
    turn.game.one(GunRack).entered[gun.name] = gun.model_copy(update={"damage": damage})
    turn.show(f"The {escape(gun.name)} does **{damage}** from now on.")
    land_waiting_hits(turn, gun.name, damage)


class PickGunDamage(GMAction):
    picked: tuple[str, ...] = ()
    gun: str

    def resolve(self, turn: Turn) -> None:
        gun, damage = gun_names(turn).pick(self.gun, "gun"), read_amount(self.picked[0], "damage")
        if gun.damage:
            raise Refusal(
                f"The {escape(gun.name)} already does {gun.damage}, and its hits are rolled. "
                "To change it, use `/firearms gun`."
            )
        _keep_damage(turn, gun, damage)


class PickDamage(GMAction, WaitingHit):
    """For one hit, when there is no gun to keep the figure."""

    picked: tuple[str, ...] = ()

    def resolve(self, turn: Turn) -> None:
        account, damage = Account(turn), read_amount(self.picked[0], "damage")
        _land(account, self, _still_here(turn, self.victim_id), damage)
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
        if bullet.location and turn.game.one(WaitingHits).take_one_at(victim, bullet.location):
            account.footnote("This takes the place of the hit that waited there.")
        account.tell()
