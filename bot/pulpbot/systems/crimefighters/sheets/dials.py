"""What `/gm set` can change on a Crimefighters sheet, and what follows from each change."""

from dataclasses import dataclass
from functools import partial
from typing import get_args

from pulpbot.game.dials import Dial, dial
from pulpbot.game.names import key, words
from pulpbot.game.refusal import Refusal
from pulpbot.game.settings import Settings
from pulpbot.game.turn import Turn
from pulpbot.game.units import MINUTE
from pulpbot.systems.crimefighters.body_tables import POWERS
from pulpbot.systems.crimefighters.health.effects import Effect, Effects
from pulpbot.systems.crimefighters.health.wounds import Wounds
from pulpbot.systems.crimefighters.people.contacts import limit_police
from pulpbot.systems.crimefighters.person import ALSO_CALLED, ATTRIBUTES, HeroType, Person
from pulpbot.systems.crimefighters.tables import CHARACTERS, COMBAT, Hand


@dataclass(frozen=True, kw_only=True)
class _HealthDial(Dial):
    """It remembers how things stood, since only what the old figures caused goes away with them."""

    wounds: Wounds
    hit_points: int

    def read(self, typed: str) -> int | bool | str:
        try:
            return super().read(typed)
        except Refusal as refusal:
            too_many = self.name == "hit_points_left" and typed.strip("+ ").isdecimal()
            hint = " To raise the most they can have, set `max_hp`." * too_many
            raise Refusal(f"{refusal}{hint}") from None


class _MinutesOutDial(Dial):
    def read(self, typed: str) -> int | bool | str:
        if key(typed) in ("yes", "y", "true", "on"):
            raise Refusal("Unconscious for how many minutes? Try `value:10`.")
        return 0 if key(typed) in ("no", "n", "false", "off") else super().read(typed)


def follow_setting(turn: Turn, character: Person, turned: Dial) -> None:
    wounds = character.wounds
    if isinstance(turned, _HealthDial):
        death = turn.game.one(Settings).death
        wounds.correct(turned.wounds, turned.hit_points, character.hit_points, death, turn.secret_dice)
    elif turned.name == "dead" and turned.value and not wounds.dead:
        wounds.knock_out(character.hit_points, turn.secret_dice)
    elif turned.name in ("side", "status"):
        character.become(turn.game, character.status)
    elif turned.name == "type":
        turn.show(limit_police(character))
    elif turned.name == "willpower":
        character.willpower_spent = min(character.willpower_spent, character.willpower)
    if wounds.dead:
        character.die()
    if character.down or (turned.name == "power" and turned.value not in ("none", character.power)):
        character.effects.drop_powers()


def character_dials(character: Person) -> list[Dial]:
    accuracy = getattr(character, f"accuracy_{character.hand}")
    own_melee = (character.physical_power + character.agility) // 2

    def set_accuracy(score: int) -> None:
        """A hero's is that of the hand they shoot with. An NPC has one figure for both."""
        for hand in get_args(Hand) if character.is_npc else [character.hand]:
            setattr(character, f"accuracy_{hand}", max(0, getattr(character, f"accuracy_{hand}") + score - accuracy))

    def set_melee(chance: int) -> None:
        """Put back to what a hero's attributes give, it follows them again."""
        character.given_melee = None if chance == own_melee and not character.is_npc else chance

    def set_strike_die(die: int) -> None:
        character.given_strike_die = None
        if character.is_npc or die != character.strike_die:
            character.given_strike_die = die

    melee = own_melee if character.given_melee is None else character.given_melee
    return [
        *_wound_dials(character),
        *character.standing_dials(),
        *_weapon_dials(character),
        *_effect_dials(character.effects),
        dial(character, "focus"),
        dial(character, "questions_left", high=99, aliases=["foresight questions"]),
        *(dial(character, name, low=1, aliases=ALSO_CALLED.get(name, [])) for name in ATTRIBUTES),
        Dial("accuracy", accuracy, set_accuracy, low=int(not character.is_npc)),
        Dial("melee", melee, set_melee, aliases=["hand to hand", "hth"]),
        Dial(
            "willpower_left",
            character.willpower_left,
            lambda left: setattr(character, "willpower_spent", character.willpower - left),
            high=character.willpower,
            aliases=["wp left", "current willpower"],
        ),
        dial(character, "money", high=10**9, aliases=["cash", "dollars"]),
        Dial("strike_die", character.strike_die, set_strike_die, low=2, high=100),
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

    figures = [
        Dial(
            "hit_points_left",
            character.hit_points_left,
            leave,
            high=character.hit_points,
            aliases=["hp", "hp left", "current hp"],
        ),
        dial(character, "hit_points", "max_hp", low=1, aliases=["hit_points", "max hit points", "maximum hit points"]),
        dial(wounds, "lethal", "lethal_wounds", aliases=["wounds"]),
        dial(wounds, "bruises", "hand_to_hand_wounds", aliases=["bruises"]),
    ]
    before = wounds.model_copy()
    return [
        *(_HealthDial(**vars(each), wounds=before, hit_points=character.hit_points) for each in figures),
        dial(wounds, "incapacitated"),
        dial(wounds, "bleeding"),
        dial(wounds, "dead"),
        _MinutesOutDial(
            "unconscious_minutes",
            -(-wounds.out_for // MINUTE),
            lambda minutes: setattr(wounds, "out_for", minutes * MINUTE),
            high=100_000,
            aliases=["knocked out"],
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
        if on != (effect in effects):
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
