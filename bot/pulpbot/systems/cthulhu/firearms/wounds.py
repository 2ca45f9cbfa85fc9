"""Hit locations, their capacities, and what a wound does to each."""

import math
from dataclasses import dataclass

from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.amounts import roll_amount
from pulpbot.systems.cthulhu.firearms.bullets import Bullet
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.tables import BODY, Location, effect_of
from pulpbot.words.text import dotted, lines, small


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


def locate(account: Account, bullet: Bullet) -> tuple[Location, str]:
    """Where it strikes, and the working."""
    face = None if bullet.location else account.dice.roll(20)
    return bullet.location or BODY.locations.at(face or 0), f"d20 ({face})" if face else ""


def strike(account: Account, bullet: Bullet, notation: str, victim: Investigator | None) -> None:
    location, located = locate(account, bullet)
    damage = roll_amount(notation, account.dice)
    capacity = bullet.capacity or (victim.capacity(location) if victim else 0)
    stopped, armoured = _armour(bullet, victim)
    impaled = f"impale +{capacity}" if capacity else "the impale adds the location's capacity"
    hit = _Hit(
        location=location,
        capacity=capacity,
        rolled=damage.total,
        total=max(0, damage.total - stopped) + capacity * bullet.impales,
        working=dotted(
            located, str(damage) if armoured or bullet.impales else damage.dice, armoured, impaled * bullet.impales
        ),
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
    # What the wound does lasts, so a capacity that was typed for it has to last too.
    if hit.capacity != victim.capacity(hit.location):
        victim.given_capacities[place] = hit.capacity
    wounds = victim.wounds[place] = victim.wounds.get(place, 0) + hit.total
    victim.be_seen_hit(hit.rolled)
    to_stay_up = victim.feel_wound(hit.location, account.dice_of(victim)) if hit.total else ""

    is_useless = victim.effect(hit.location) == "useless"
    in_all = f", {wounds} in all" * (wounds > hit.total)
    numbers = dotted(f"{hit.told(hit.total)}{in_all} (can take {hit.capacity})", "**useless**" * is_useless)
    now = f"{victim.gm_name} is **{victim.condition}**." * (victim.condition != before)
    if victim.is_npc:
        drops = f"**{victim} drops.**" * (victim.down and not before and not victim.hidden)
        account.say(lines(hit.told(hit.rolled), drops), lines(f"{victim.gm_name} · {numbers}", now))
    else:
        account.say(lines(numbers, now))
    account.show_working(dotted(hit.working, to_stay_up), victim)
