"""Single shots and bursts."""

from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.acting import InvestigatorAction, need_able, need_own_figures, on_their_feet
from pulpbot.systems.cthulhu.amounts import roll_amount
from pulpbot.systems.cthulhu.busters.aim import Aim, take_aim
from pulpbot.systems.cthulhu.busters.tables import COMBAT
from pulpbot.systems.cthulhu.checks import SHOT_VERDICTS, Outcome, outcome_of
from pulpbot.systems.cthulhu.declarations import find_targets, in_turn, spare_friends
from pulpbot.systems.cthulhu.harm import lose_hit_points
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, dotted, listed


def fire(account: Account, aim: Aim, shooter: Investigator, number: int, named: list[Investigator]) -> None:
    """One pull of the trigger, with `number` before it this round."""
    targets = _in_the_way(aim, named)
    chance = aim.chance(shooter, number)
    faces = [account.dice.roll(100) for _ in targets]
    outcomes = [_outcome(aim, shooter, face, chance.total) for face in faces]
    if shooter.gun:
        shooter.ammo = max(0, shooter.ammo - aim.rounds_a_shot)
    burst = f" a {COMBAT.bursts[aim.burst].name}" if aim.burst else ""
    at = listed(target for target in targets if target)
    deed = f"fires{burst}{at and ' at '}{at}: {', '.join(SHOT_VERDICTS[outcome] for outcome in outcomes)}"
    working = dotted(chance.working, f"rolled {', '.join(map(str, faces))}")
    hit = [target for target, outcome in zip(targets, outcomes, strict=True) if outcome != "failure"]
    notation = aim.damage_dice(shooter)
    if not hit or notation is None:
        account.say_deed(shooter, deed, working)
        if any(hit):
            account.show_working("No gun, so no damage. Take one with `/busters gun`, or add `damage:1d10`.", shooter)
        return

    damage = roll_amount(f"{notation}+{notation}" if "impale" in outcomes else notation, account.dice)
    times, shares = COMBAT.bursts[aim.burst].scale(len(targets)) if aim.burst else (1, 1)

    def through(armour: int) -> int:
        return max(0, damage.total - armour) * times // shares

    # Armour that the GM types is as secret as a sheet's.
    is_secret = account.turn.is_gm
    known = 0 if is_secret else aim.armour or 0
    steps = [f"less armour {known}" * bool(known), f"× {times}" * (times > 1), f"÷ {shares}" * (shares > 1)]
    working = dotted(working, " ".join([str(damage), *filter(None, steps)]) if any(steps) else damage.dice)
    account.say_deed(shooter, f"{deed} for **{through(known)}**{' each' * (len(hit) > 1)}", working)
    for victim in filter(None, hit):
        worn = victim.armour if aim.armour is None else aim.armour
        lose_hit_points(account, victim, through(known), through(worn), f"armour -{worn}" * (worn != known))
    if aim.armour and is_secret and not all(hit):
        account.aside(f"Less armour {aim.armour}, that is **{through(aim.armour)}**.")


def tell_ammo(account: Account, shooters: list[Investigator]) -> None:
    """Once, after all the shooting."""
    armed = [shooter for shooter in shooters if shooter.gun]
    if left := ", ".join(f"{each} ({each.ammo})" for each in armed if not each.is_npc):
        account.show_working(f"Ammo left: {left}")
    if left := ", ".join(f"{each.gm_name} ({each.ammo})" for each in armed if each.is_npc):
        account.footnote(f"Ammo left: {left}")


def _in_the_way(aim: Aim, named: list[Investigator]) -> list[Investigator | None]:
    """None stands for someone with no sheet."""
    return [*named[: aim.most_targets], *[None] * (aim.targets - len(named))]


def _outcome(aim: Aim, shooter: Investigator, face: int, chance: int) -> Outcome:
    outcome = outcome_of(face, chance)
    can_impale = not aim.burst and (shooter.gun is None or shooter.gun.impales)
    return "success" if outcome == "impale" and not can_impale else outcome


class ShootBusters(InvestigatorAction, Aim):
    def resolve(self, turn: Turn) -> None:
        shooter, targets = self.actor_or_stand_in(turn), find_targets(turn, self.target)
        if len(targets) > 1:
            targets = on_their_feet([target for target in targets if target is not shooter])
        need_able(turn, shooter)
        spare_friends(shooter, self.target, targets)
        need_own_figures(turn, targets, armour=self.armour)
        aim, shots = take_aim(turn, self, shooter, len(targets)), self.shots or 1
        if len(targets) > shots * aim.most_targets:
            raise Refusal(f"That is {counted(shots, 'shot')} for {listed(targets)}. Name which, or add `shots`.")
        drawing = any(situation.name == "drawing" for situation in aim.situations)
        if shots > COMBAT.aimed_shots["holstered" if drawing else "prepared"] and not aim.is_wild:
            turn.object("A gun fires 3 aimed shots a round at most, and 1 if just drawn. For more, add `wild:true`.")
        account = Account(turn).among(shooter, *targets)
        for number in range(shots):
            fire(account, aim, shooter, number, in_turn(number, targets))
        tell_ammo(account, [shooter])
        account.tell()
