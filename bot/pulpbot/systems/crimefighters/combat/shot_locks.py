"""Shooting out a lock."""

from pulpbot.core.account import deed, does, secret, tell
from pulpbot.core.state import Entity, Game
from pulpbot.core.turn import Turn
from pulpbot.dice import throw
from pulpbot.systems.crimefighters.combat.aim import Conditions
from pulpbot.systems.crimefighters.combat.attacks import Attack, Attempt
from pulpbot.systems.crimefighters.combat.shooting import Shoot, pull_trigger
from pulpbot.systems.crimefighters.combat.telling import open_working, secret_working
from pulpbot.systems.crimefighters.combat.weapons import check_fires, remedies
from pulpbot.systems.crimefighters.figures.basics import COMBAT
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.person import Carried
from pulpbot.words.text import dotted, small


class ShotLock(Entity):
    """A lock that has been hit and still holds. More shots at a lock of its class are taken to be at this one."""

    kind = "shot_lock"

    lock_class: int
    left: int

    def screen(self, game: Game) -> tuple[str, str]:
        return "Locks", f"The class {self.lock_class} lock has been shot down to {self.left}"


def fire_at_lock(
    turn: Turn, shooter: Character | None, gun: Carried, lock_class: int, conditions: Conditions, shots: range
) -> bool:
    """Whether it gave way."""
    lock = next((lock for lock in turn.game.all(ShotLock) if lock.lock_class == lock_class), None)
    who = shooter or f"The {gun}"
    for shot in pull_trigger(turn, shooter, gun, conditions, shots):
        verdict, working = "**misses** the lock.", ""
        if shot.jammed:
            verdict = "takes aim at the lock, but the gun **jams**."
        elif shot.hits:
            lock = lock or turn.game.add(ShotLock(lock_class=lock_class, left=lock_class))
            damage = throw(COMBAT.lock_damage, turn.gm_or_open_dice)
            working = f"class {lock.left} - {damage.working} = **{lock.left - damage.total}**"
            lock.left -= damage.total
            verdict = f"hits the lock, and it **{'holds' if lock.left > 0 else 'gives way'}**."
        attack = Attack(shooter, None, "", [Attempt(shot.to_hit)])
        # With no GM to keep the class, whoever shot has just typed it.
        shown = small(dotted(open_working(attack), working * (not turn.has_gm)))
        kept = dotted(secret_working(attack), working and f"The lock: {working}")
        tell(turn, does(who, verdict), secret(kept, instead=shown))
        if lock and lock.left <= 0:
            turn.game.remove(lock)
            return True
    return False


class ShootLock(Shoot):
    lock: int

    def check_range(self, turn: Turn) -> None:
        if self.conditions().feet > 0 or self.target:
            turn.object("A lock is shot at point-blank range. Leave out `range` and `target`: `/shoot lock:4`.")

    def resolve(self, turn: Turn) -> None:
        shooter, gun = self.shooter(turn)
        self.check_range(turn)
        check_fires(gun)
        fire_at_lock(turn, shooter, gun, self.lock, self.conditions(), range(self.shots))
        if shooter and not shooter.is_npc:
            tell(turn, deed(shooter, small(gun.status)), controls=remedies(shooter, gun))
