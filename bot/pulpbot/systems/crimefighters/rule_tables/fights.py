"""The fight clock, hand-to-hand and thrown things."""

from collections.abc import Callable, Sequence

from pulpbot.systems.crimefighters.figures.basics import COMBAT, WEAPONS
from pulpbot.systems.crimefighters.rule_tables.basics import explosive_rings

_CLOSE_WEAPONS = [weapon for weapon in WEAPONS.values() if not weapon.is_gun]


def _times() -> list[str]:
    return [
        "`1 s` fire, as many shots as the gun's rate",
        "`1 s` punch",
        *(f"`{weapon.seconds} s` {weapon.name.lower()}" for weapon in _CLOSE_WEAPONS),
        *(f"`{seconds} s` {verb}" for verb, seconds in COMBAT.seconds.items()),
    ]


def _initiative() -> list[str]:
    rules = COMBAT.initiative
    return [
        f"`d{rules.die}` for each side",
        f"`{rules.prepared}` in place of the die, for a side that is prepared",
        f"`{rules.surprise:+}` for surprising the other side",
        f"`{rules.foresight:+}` for Foresight",
    ]


def _melee() -> list[str]:
    melee = COMBAT.melee
    return [
        *(f"`{weapon.to_hit:+}` {weapon.name.lower()}" for weapon in _CLOSE_WEAPONS),
        f"`{melee.fencing:+}` Fencing, with a sword",
        f"`{melee.judo:+}` Judo, with bare hands",
        f"`{melee.target_held:+}` target held",
        f"`{melee.held:+}` attacker held",
        f"`{melee.unseen:+}` darkness, fog or smoke",
        f"`{melee.wounded:+}` half of hit points lost",
    ]


def _guard_dog() -> list[str]:
    dog = COMBAT.guard_dog
    return [
        f"**Guard dog** {dog.hit_points} hit points · hand-to-hand {dog.melee} · bite d{dog.bite}",
        f"-{dog.defence} to be hit · {dog.feet_a_second} ft a second",
    ]


TABLES: dict[str, Callable[[], Sequence[str]]] = {
    "action times": _times,
    "initiative": _initiative,
    "melee": _melee,
    "thrown": lambda: [
        f"`{COMBAT.thrown.per_yard:+}` each yard",
        f"`{COMBAT.thrown.moving:+}` thrower moving",
        f"`{COMBAT.thrown.target_moving:+}` target moving",
    ],
    "grenade": lambda: [*explosive_rings("grenade"), f"It goes off after `{COMBAT.grenade_fuse}` seconds"],
    "nitro": lambda: explosive_rings("nitro"),
    "guard dog": _guard_dog,
}
