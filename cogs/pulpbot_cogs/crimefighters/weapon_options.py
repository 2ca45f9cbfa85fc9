"""Options of Crimefighters' attacks, and those that name a weapon."""

from contextlib import suppress
from typing import Any

from discord.app_commands import Transform

from pulpbot.chat.autocomplete import Suggest
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.combat.weapons import carried_names, weapon_names
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.person import Carried
from pulpbot.systems.crimefighters.throwing import GRENADE, NITRO, ROCK
from pulpbot.words.names import plain_names
from pulpbot.words.refusal import Refusal
from pulpbot.world.sheets import acting_sheet

# What the options that several attacks share mean.
ATTACK_OPTIONS = {
    "range": "In yards, or write 30ft",
    "cover": "How much of the target is behind cover, in percent",
    "concealment": "What hides the target",
    "moving": "You are moving",
    "target_moving": "The target is moving",
    "prone": "You are prone and steadied",
    "scope": "The scope's power",
    "shots": "Successive shots, each 10 harder than the last",
    "hand": "Your usual hand if left out",
    "modifier": "Anything else that shifts the chance",
    "who": "Yours if left out",
}


def carried_by_actor(asker: Asker, options: dict[str, Any]) -> list[Carried]:
    with suppress(Refusal):
        return acting_sheet(asker, Character, options.get("who")).weapons
    return []


def _any_weapon(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [weapon.name for weapon in weapon_names(asker.game, asker.is_gm).nearest(typed)]


def _own_weapon(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [carried.name for carried in carried_names(carried_by_actor(asker, options)).nearest(typed)]


def _gun(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    """The shooter's own guns, or the whole table if none of those fits."""
    own = [] if "accuracy" in options else carried_names(carried_by_actor(asker, options)).nearest(typed)
    weapons = [carried.weapon for carried in own if carried.weapon.is_gun] or weapon_names(
        asker.game, asker.is_gm
    ).nearest(typed)
    return [weapon.name for weapon in weapons if weapon.is_gun]


def _melee(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    own = [carried.name for carried in carried_by_actor(asker, options) if not carried.weapon.is_gun]
    return plain_names([*own, "fists"]).nearest(typed)


def _missile(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    own = [carried.name for carried in carried_by_actor(asker, options) if not carried.weapon.is_gun]
    return plain_names([*own, ROCK, GRENADE, NITRO]).nearest(typed)


MeleeWeapon = Transform[str, Suggest(_melee)]
Missile = Transform[str, Suggest(_missile)]
AnyWeapon = Transform[str, Suggest(_any_weapon)]
OwnWeapon = Transform[str, Suggest(_own_weapon)]
Gun = Transform[str, Suggest(_gun)]
