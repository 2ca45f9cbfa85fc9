"""One action's fire: a shot, or two in rapid fire."""

from pulpbot.core.messages import MENU_OPTIONS, Menu, Option
from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.acting import InvestigatorAction, need_able, need_own_figures
from pulpbot.systems.cthulhu.checks import SHOT_VERDICTS, outcome_of
from pulpbot.systems.cthulhu.firearms.aim import Aim, take_aim
from pulpbot.systems.cthulhu.firearms.bullets import Bullet, WaitingHits
from pulpbot.systems.cthulhu.firearms.tables import SHOOTING, HouseGun
from pulpbot.systems.cthulhu.firearms.waiting import WoundLocation, leave_to_the_gm
from pulpbot.systems.cthulhu.firearms.wounds import strike
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.rounds import LooseEnd
from pulpbot.systems.cthulhu.tables import KNACKS
from pulpbot.words.text import dotted, escape, small
from pulpbot.world.chronicle import Chronicle
from pulpbot.world.sheets import find_sheet

_VERDICTS = {**SHOT_VERDICTS, "jam": "the gun **jams**", "stray": "a **stray** miss"}


def _result(face: int, chance: int) -> str:
    if face == SHOOTING.jam:
        return "jam"
    outcome = outcome_of(face, chance)
    return "stray" if face == SHOOTING.stray and outcome == "failure" else outcome


def fire(account: Account, aim: Aim, shooter: Investigator, number: int, target: Investigator | None) -> bool:
    """Returns whether the gun can fire again this turn. As in the examples, both shots are rolled before any wound."""
    gun, mark = aim.gun_of(account.turn.game, shooter), aim.mark(number)
    chance = aim.chance(shooter, gun, number)
    faces = [account.dice.roll(100)]
    if aim.is_rapid and faces != [SHOOTING.jam]:
        faces.append(account.dice.roll(100))
    results = [_result(face, chance.total) for face in faces]
    at = f" at {target}" if target else ""
    if mark:
        at = f"{at}'s {mark.name}" if target else f" at the {mark.name}"
    shown = ", ".join(f"{face % 100:02}" for face in faces)
    _tell_shots(account, shooter, at, results, dotted(chance.working, f"rolled {shown}"))
    for result in results:
        if result == "stray":
            _flag_stray(account, shooter, gun)
        elif result in ("success", "impale"):
            bullet = Bullet(gun.damage, gun.armour_factor, mark, result == "impale", aim.armour, aim.capacity, gun.name)
            if gun.damage:
                strike(account, bullet, gun.damage, target)
            else:
                leave_to_the_gm(account, bullet, target)
    return "jam" not in results


def _tell_shots(account: Account, shooter: Investigator, at: str, results: list[str], working: str) -> None:
    """An NPC's jam or stray would give away his die and the state of his gun, so the table sees a plain miss."""
    if shooter.hidden and results == ["jam"]:
        # No shot was fired, so nothing gives him away.
        account = account.among(shooter)
    verdicts = (
        SHOT_VERDICTS.get(result, SHOT_VERDICTS["failure"]) if shooter.is_npc else _VERDICTS[result]
        for result in results
    )
    account.say_deed(shooter, f"fires{at}: {', '.join(verdicts)}", working)
    if shooter.is_npc and "jam" in results:
        account.aside(f"{shooter.gm_name}'s gun **jams**.")


def _flag_stray(account: Account, shooter: Investigator, gun: HouseGun) -> None:
    account.show_working("The GM may have the stray shot hit someone else.", shooter)
    game = account.turn.game
    others = [sheet for sheet in game.all(Investigator) if sheet is not shooter and not (sheet.retired or sheet.dead)]
    if gun.damage and others and account.turn.has_gm:
        game.add(LooseEnd(place=game.one(Chronicle).place))
        factor = None if gun.armour_factor is None else str(gun.armour_factor)
        menu = Menu(
            label=f"{shooter.name}'s stray shot hits…",
            options=tuple(Option(label=sheet.name, value=str(sheet.id)) for sheet in others[:MENU_OPTIONS]),
            action=WoundLocation(damage=gun.damage, armour_factor=factor),
            once=True,
        )
        account.aside(small(f"{shooter.gm_name} has a stray shot. Pick a victim, or leave it."))
        account.gm_controls.append(menu)


class ShootHouseGun(InvestigatorAction, Aim):
    def resolve(self, turn: Turn) -> None:
        shooter = self.actor_or_stand_in(turn)
        target = find_sheet(turn, Investigator, self.target) if self.target else None
        need_able(turn, shooter)
        need_own_figures(turn, [target], armour=self.armour, armour_factor=self.armour_factor, capacity=self.capacity)
        if turn.game.one(WaitingHits).on(shooter):
            turn.object(f"A hit on {escape(shooter.name)} comes first, and waits for the GM to pick its damage.")
        need_able(turn, shooter, KNACKS[take_aim(turn, self, shooter).skill].hands)
        account = Account(turn).among(shooter, target)
        fire(account, self, shooter, 0, target)
        account.tell()
