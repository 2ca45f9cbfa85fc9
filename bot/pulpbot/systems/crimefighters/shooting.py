"""Firing a gun."""

from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import find_sheet
from pulpbot.game.text import dotted, escape
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.aim import Conditions, shot_chance
from pulpbot.systems.crimefighters.aimed_action import AimedAction
from pulpbot.systems.crimefighters.attacks import Attempt, inflict, roll_located_damage, roll_to_hit
from pulpbot.systems.crimefighters.character import Carried, Character
from pulpbot.systems.crimefighters.tables import COMBAT, WEAPONS
from pulpbot.systems.crimefighters.telling import Attack, tell_attack
from pulpbot.systems.crimefighters.weapons import find_gun, fresh, make_default, remedies, weapon_names

UNNAMED_GUN = WEAPONS["Colt .45"]


def fire(
    turn: Turn,
    shooter: Character | None,
    gun: Carried,
    target: Character | None,
    conditions: Conditions,
    shots: range,
) -> list[Attempt]:
    """Fire these shots of a string, counted from 0, until the gun jams or runs dry. No wound is applied yet."""
    attempts = []
    for earlier in shots:
        if gun.jammed or not gun.rounds:
            break
        to_hit = roll_to_hit(turn, shooter, shot_chance(shooter, gun.weapon, conditions, earlier))
        if to_hit.roll >= gun.weapon.jams_from:
            gun.jammed = True
            attempts.append(Attempt(to_hit, jammed=True))
        else:
            gun.rounds -= 1
            attempts.append(
                Attempt(to_hit, roll_located_damage(turn, gun.weapon.damage, target) if to_hit.hits else None)
            )
    return attempts


def check_fires(gun: Carried) -> None:
    if gun.jammed:
        raise Refusal(f"The {gun} is jammed. Clear it with `/unjam`.")
    if not gun.rounds:
        raise Refusal(f"The {gun} is empty. Load it with `/reload`.")


class Shoot(AimedAction):
    weapon: str | None = None
    shots: int = 1

    def resolve(self, turn: Turn) -> None:
        shooter, gun = self._shooter(turn)
        target = find_sheet(turn, Character, self.target) if self.target else None
        if shooter and target is shooter:
            turn.object(f"{escape(shooter.name)} is the one shooting. Name someone else as `target`.")
        conditions = self.conditions()
        check_fires(gun)
        attempts = fire(turn, shooter, gun, target, conditions, range(self.shots))
        was_down = target is not None and target.down
        for attempt in attempts:
            if target and attempt.damage:
                inflict(turn, target, attempt.damage)
        ran_dry = f"empty after {len(attempts)} of {self.shots} shots" * (len(attempts) < self.shots and not gun.jammed)
        if shooter:
            make_default(shooter, gun)
            footnote, buttons = dotted(gun.status, ran_dry), remedies(shooter, gun)
        else:
            jam = f"a jam clears on a d6 of {COMBAT.jam_clears_up_to} or less" * gun.jammed
            footnote, buttons = dotted("Name another gun with `weapon`" * (not self.weapon), ran_dry, jam), []
        tell_attack(turn, Attack(shooter, target, str(gun), attempts), was_down, footnote, buttons)

    def _shooter(self, turn: Turn) -> tuple[Character | None, Carried]:
        if self.accuracy is not None and self.who is None:
            weapon = weapon_names(turn.game).pick(self.weapon, "weapon") if self.weapon else UNNAMED_GUN
            if not weapon.is_gun:
                raise Refusal(f"The {escape(weapon.name)} is not a gun. Name one, as in `weapon:Colt .45`.")
            return None, fresh(weapon)
        try:
            shooter = self.able_actor(turn)
        except Refusal as refusal:
            if self.has_actor(turn):
                raise
            raise Refusal(f"{refusal} Or shoot with no sheet: `/shoot accuracy:60`.") from None
        return shooter, find_gun(turn.game, shooter, self.weapon)
