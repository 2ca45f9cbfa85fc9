"""What `/gm set` can change on a Crimefighters sheet."""

from functools import partial
from typing import get_args

from pulpbot.game.dials import Dial, dial
from pulpbot.game.names import words
from pulpbot.game.units import MINUTE
from pulpbot.systems.crimefighters.body_tables import POWERS
from pulpbot.systems.crimefighters.health.effects import Effect, Effects
from pulpbot.systems.crimefighters.person import ALSO_CALLED, ATTRIBUTES, HeroType, Person
from pulpbot.systems.crimefighters.tables import CHARACTERS, COMBAT, Hand


def character_dials(character: Person) -> list[Dial]:
    def set_accuracy(score: int) -> None:
        character.accuracy_left = character.accuracy_right = score

    return [
        *_wound_dials(character),
        *_weapon_dials(character),
        *_effect_dials(character.effects),
        dial(character, "focus"),
        dial(character, "questions_left", high=99, aliases=["foresight questions"]),
        *(dial(character, name, low=1, aliases=ALSO_CALLED.get(name, [])) for name in ATTRIBUTES),
        Dial("accuracy", getattr(character, f"accuracy_{character.hand}"), set_accuracy),
        Dial("melee", character.melee, partial(setattr, character, "given_melee"), aliases=["hand to hand", "hth"]),
        Dial(
            "willpower_left",
            character.willpower_left,
            lambda left: setattr(character, "willpower_spent", character.willpower - left),
            high=character.willpower,
            aliases=["wp left", "current willpower"],
        ),
        dial(character, "money", high=10**9, aliases=["cash", "dollars"]),
        Dial("strike_die", character.strike_die, partial(setattr, character, "given_strike_die"), low=2, high=100),
        dial(character, "load", high=10_000),
        *character.experience.dials(),
        dial(character, "type", choices=get_args(HeroType)),
        dial(character, "hand", choices=get_args(Hand)),
        Dial(
            "power",
            character.power or "none",
            lambda power: setattr(character, "power", "" if power == "none" else power),
            choices=["none", *CHARACTERS.powers],
        ),
        *([dial(character, name) for name in ("true_name", "good_driver", "defence")] if character.is_npc else []),
        *(
            each
            for number, contact in enumerate(character.contacts, 1)
            for each in (
                dial(contact, "rating", f"contact_{number}_rating", high=100, aliases=[f"{contact.career} rating"]),
                dial(contact, "career", f"contact_{number}"),
            )
        ),
    ]


def _wound_dials(character: Person) -> list[Dial]:
    wounds = character.wounds

    def leave(left: int) -> None:
        wounds.bruises = min(wounds.bruises, character.hit_points - left)
        wounds.lethal = character.hit_points - left - wounds.bruises

    def mark(limb: str, wounded: bool) -> None:
        wounds.limbs = [other for other in wounds.limbs if other != limb] + [limb] * wounded

    # Of someone hurt, a bare "hp" means what is left. Lowering the most he can have might kill him.
    hurt = wounds.total > 0
    return [
        Dial(
            "hit_points_left",
            character.hit_points_left,
            leave,
            high=character.hit_points,
            aliases=["hp left", "current hp", *["hp"] * hurt],
        ),
        dial(character, "hit_points", low=1, aliases=["max hp", *["hp"] * (not hurt)]),
        dial(wounds, "lethal", "lethal_wounds", aliases=["wounds"]),
        dial(wounds, "bruises", "hand_to_hand_wounds", aliases=["bruises"]),
        dial(wounds, "incapacitated"),
        dial(wounds, "bleeding"),
        dial(wounds, "dead"),
        Dial(
            "unconscious_minutes",
            -(-wounds.out_for // MINUTE),
            lambda minutes: setattr(wounds, "out_for", minutes * MINUTE),
            high=100_000,
        ),
        *(
            Dial(f"{'_'.join(words(place.name))}_wounded", place.name in wounds.limbs, partial(mark, place.name))
            for place in COMBAT.locations.rows
            if place.limb
        ),
    ]


def _effect_dials(effects: Effects) -> list[Dial]:
    """Switched on, an effect lasts a scene; its minutes can be set once it is."""

    def last(effect: Effect, minutes: int) -> None:
        effects.end(effect)
        if minutes:
            effects.start(effect, minutes * MINUTE)

    def switch(effect: Effect, on: bool) -> None:
        last(effect, POWERS.scene_minutes * on)

    return [
        dial(effects, "invisible"),
        *(Dial(effect, effect in effects, partial(switch, effect)) for effect in get_args(Effect)),
        *(
            Dial(f"{effect}_minutes", -(-left // MINUTE), partial(last, effect), high=1_000_000)
            for effect, left in effects.left.items()
        ),
    ]


def _weapon_dials(character: Person) -> list[Dial]:
    """The default gun's are `ammo` and `jammed`; another's have its name in front."""
    found = []
    for number, gun in enumerate(carried for carried in character.weapons if carried.weapon.is_gun):
        prefix = "_".join(words(gun.name)) + "_" if number else ""
        found += [
            dial(
                gun,
                "rounds",
                f"{prefix}ammo",
                high=gun.weapon.rounds,
                aliases=[f"{prefix}rounds", f"{prefix}ammunition"],
            ),
            dial(gun, "jammed", f"{prefix}jammed"),
            dial(gun, "drawn", f"{prefix}drawn"),
        ]
    return found
