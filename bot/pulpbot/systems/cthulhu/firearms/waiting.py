"""Wounds that the GM deals: by hand, by a stray shot, or by giving a hit the damage that its gun lacks."""

from dataclasses import replace
from typing import Annotated

from pulpbot.core.action import GMAction
from pulpbot.core.messages import Button, Menu, Option
from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.amounts import read_amount
from pulpbot.systems.cthulhu.firearms.bullets import Bullet, WaitingHit, WaitingHits
from pulpbot.systems.cthulhu.firearms.factors import read_factor
from pulpbot.systems.cthulhu.firearms.guns import GunRack, gun_names
from pulpbot.systems.cthulhu.firearms.wounds import locate, strike
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.options import AMOUNT, LOCATION
from pulpbot.systems.cthulhu.rounds import LooseEnd, resume
from pulpbot.systems.cthulhu.tables import LOCATION_NAMES
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import escape
from pulpbot.world.options import ANYONE
from pulpbot.world.sheets import find_sheet

_USUAL_DAMAGE = tuple(
    Option(label=dice, value=dice) for dice in ("1d6", "1d8", "1d10", "1d10+2", "2d6", "2d6+4", "3d6", "4d6")
)


def leave_to_the_gm(account: Account, bullet: Bullet, victim: Investigator | None) -> None:
    """The source gives no damage for two of its guns."""
    location, located = locate(account, bullet)
    place = location.name.capitalize()
    if victim and account.turn.has_gm:
        account.say(f"{place}: the GM picks the damage.")
        hit = WaitingHit(victim_id=victim.id, location=location.name, bullet=replace(bullet, location=None))
        account.turn.game.one(WaitingHits).add(hit)
        _ask(account, hit, victim)
    else:
        account.say(f"{place}. To roll damage, add `damage:1d10`.")
    account.show_working(located)


def ask_about(account: Account, people: list[Investigator]) -> bool:
    """Whether a hit waits on any of them. The GM gets its menu again."""
    for person in people:
        if hits := account.turn.game.one(WaitingHits).on(person):
            _ask(account, hits[0], person)
            return True
    return False


def _ask(account: Account, hit: WaitingHit, victim: Investigator) -> None:
    action: GMAction
    if gun := hit.bullet.gun:
        ask = f"Pick the damage of the {escape(gun)}, or enter it with `/firearms gun`. I will then roll its hits."
        label, action = f"Damage of the {gun}…", PickGunDamage(gun=gun)
    else:
        ask = "The shooter has no gun. Pick each hit's damage, or deal it with `/firearms wound`."
        label, action = f"Damage to {victim.name}'s {hit.location}…", PickDamage(**dict(hit))
    if ask not in account.withheld:
        account.aside(ask)
    if all(control.action != action for control in account.gm_controls):
        account.gm_controls.append(Menu(label=label, options=_USUAL_DAMAGE, action=action))


def _land(turn: Turn, hits: list[WaitingHit], damage: str) -> None:
    whole = Account(turn)
    for hit in hits:
        if (victim := turn.game.get(Investigator, hit.victim_id)) and not victim.retired:
            account = whole.among(victim)
            account.say_deed(victim, "takes the earlier hit.")
            strike(account, replace(hit.bullet, location=LOCATION_NAMES.pick(hit.location, "location")), damage, victim)
    resume(whole)
    whole.tell()


def land_waiting_hits(turn: Turn, gun: str, damage: str) -> None:
    if hits := turn.game.one(WaitingHits).take_those_of(gun):
        _land(turn, hits, damage)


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
        turn.game.one(GunRack).entered[gun.name] = gun.model_copy(update={"damage": damage})
        turn.show(f"The {escape(gun.name)} does **{damage}** from now on.")
        land_waiting_hits(turn, gun.name, damage)


class PickDamage(GMAction, WaitingHit):
    """For one hit, when there is no gun to keep the figure. With nothing picked, the GM has dealt it by hand."""

    picked: tuple[str, ...] = ()

    def resolve(self, turn: Turn) -> None:
        hit = WaitingHit(victim_id=self.victim_id, location=self.location, bullet=self.bullet)
        waiting = turn.game.one(WaitingHits).hits
        if hit not in waiting:
            raise Refusal("That hit is no longer waiting. To deal a wound anyway, use `/firearms wound`.")
        waiting.remove(hit)
        if self.picked:
            _land(turn, [hit], read_amount(self.picked[0], "damage"))
        else:
            turn.show("The wound takes the place of the hit that waited there.")
            _land(turn, [], "")


class WoundLocation(GMAction):
    """From the command, `who` names the victim. From a stray shot's menu, `picked` does."""

    part_of = LooseEnd

    who: Annotated[str, ANYONE, "The victim"] = ""
    picked: tuple[str, ...] = ()
    damage: Annotated[str, AMOUNT, "Such as 13 or 4d6"]
    location: Annotated[str | None, LOCATION, "Rolled if left out"] = None
    armour_factor: Annotated[str | None, AMOUNT, "Armour counts in full if left out"] = None

    def resolve(self, turn: Turn) -> None:
        victim = self._hit_by_the_stray(turn) if self.picked else find_sheet(turn, Investigator, self.who)
        bullet = Bullet(
            damage=None,
            armour_factor=read_factor(self.armour_factor, "armour_factor") if self.armour_factor else None,
            location=LOCATION_NAMES.pick(self.location, "location") if self.location else None,
        )
        account = Account(turn).among(victim)
        account.say_deed(victim, "is hit by the stray shot." if self.picked else "is hit.")
        strike(account, bullet, read_amount(self.damage, "damage"), victim)
        for hit in turn.game.one(WaitingHits).on(victim):
            if bullet.location and hit.location == bullet.location.name:
                account.footnote("An earlier hit there still waits for its damage.")
                account.gm_controls.append(Button(label="This was that hit", action=PickDamage(**dict(hit)), once=True))
                break
        account.tell()

    def _hit_by_the_stray(self, turn: Turn) -> Investigator:
        victim, stray = turn.game.get(Investigator, int(self.picked[0])), turn.game.get(LooseEnd, self.during)
        if victim is None or victim.retired or (stray and stray.is_past(turn.game)):
            raise Refusal("The game has moved on since that shot. To deal a wound anyway, use `/firearms wound`.")
        return victim
