"""Hand-to-hand: fists, clubs, blades, holds and teeth."""

from typing import Annotated

from pulpbot.core.account import Line, does, tell
from pulpbot.core.activity import on_the_clock
from pulpbot.core.chance import Chance
from pulpbot.core.options import Takes
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.combat.aim import Conditions, last_modifiers
from pulpbot.systems.crimefighters.combat.aimed_action import Accuracy, AimedAction, Target
from pulpbot.systems.crimefighters.combat.attacks import Attack, Attempt, roll_blow_damage, roll_to_hit
from pulpbot.systems.crimefighters.combat.sightlines import need_line
from pulpbot.systems.crimefighters.combat.telling import settle
from pulpbot.systems.crimefighters.combat.weapons import find_carried, held_or, make_default, weapon_names
from pulpbot.systems.crimefighters.figures.basics import COMBAT, Weapon
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.person import Carried
from pulpbot.words.names import key
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import escape

BARE_HANDS = ("fist", "fists", "punch", "kick", "hand", "hands", "barehands", "unarmed", "none", "judo", "bite")


def melee_chance(character: Character | None, weapon: Weapon | None, conditions: Conditions) -> Chance:
    melee = COMBAT.melee
    base = character.melee if character and conditions.accuracy is None else conditions.accuracy or 0
    chance = Chance("Hand-to-hand", base)
    if weapon:
        chance = chance.plus(escape(weapon.name).lower(), weapon.to_hit)
    if character:
        fences = character.knows("Fencing") and weapon is not None and weapon.kind == "sword"
        chance = chance.plus("Fencing", melee.fencing, fences)
        chance = chance.plus("Judo", melee.judo, character.knows("Judo") and weapon is None)
        chance = chance.plus("wounded", melee.wounded, 2 * character.wounds.total >= character.hit_points)
    if conditions.concealment in ("fog", "smoke", "darkness"):
        sight = character is not None and character.power == "Sight"
        chance = chance.plus(f"{conditions.concealment} with Sight", COMBAT.missile.with_sight, sight)
        chance = chance.plus(conditions.concealment, melee.unseen, not sight)
    held = conditions.held or (character is not None and character.held_by is not None)
    chance = chance.plus("held", melee.held, held).plus("target held", melee.target_held, conditions.target_held)
    return last_modifiers(chance, character, conditions)


def melee_weapon(game: Game, character: Character, typed: str | None) -> Carried | None:
    """None is bare hands."""
    if typed is None:
        return next((carried for carried in character.weapons if not carried.weapon.is_gun), None)
    if key(typed) in BARE_HANDS:
        return None
    carried = find_carried(game, character, typed)
    if carried.weapon.is_gun:
        raise Refusal(f"The {carried} is for `/shoot`. To use bare hands, write `weapon:fists`.")
    return carried


def check_pin(turn: Turn, character: Character | None, target: Character | None) -> None:
    if target is None:
        raise Refusal("Say whom to pin, as in `target:Thug 1`.")
    if character and not character.knows("Judo"):
        turn.object(f"A pin takes Judo, which {escape(character.name)} lacks. Any other hold is the GM's call.")


def _can_be_pinned(target: Character) -> bool:
    armed = any(carried.drawn or not carried.weapon.is_gun for carried in target.weapons)
    return not armed and not target.knows("Judo")


def held_by(game: Game, holder: Character) -> list[Character]:
    return [character for character in game.all(Character) if character.held_by == holder.id]


def let_go(game: Game, holder: Character) -> list[Line]:
    """A hold takes all of someone's attention, so doing anything else ends it."""
    captives = held_by(game, holder)
    for captive in captives:
        captive.held_by = None
    return [does(holder, f"lets go of {captive}.") for captive in captives if not captive.hidden]


def swing(
    turn: Turn,
    character: Character | None,
    weapon: Weapon | None,
    target: Character | None,
    conditions: Conditions,
    pin: bool = False,
) -> Attack:
    """A pin that cannot hold lands as a blow, so that declaring one never tells a player what the target knows."""
    to_hit = roll_to_hit(turn, character, melee_chance(character, weapon, conditions.between(character, target)))
    if not to_hit.hits:
        attempt = Attempt(to_hit)
    elif pin and target and _can_be_pinned(target):
        attempt = Attempt(to_hit, pins=True)
    else:
        attempt = Attempt(
            to_hit, roll_blow_damage(turn, character, weapon, target, weapon.strike_bonus if weapon else 0)
        )
    return Attack(character, target, escape(weapon.name) if weapon else "", [attempt])


class Strike(AimedAction):
    target: Annotated[Target, "Who takes the blow"] = None
    accuracy: Annotated[Accuracy, Takes(name="melee"), "Strike with this hand-to-hand chance and no sheet"] = None
    weapon: Annotated[str | None, held_or("fists"), "Your blade or club if left out, or else fists"] = None
    pin: Annotated[bool, "With Judo, hold them instead of hurting them"] = False
    held: Annotated[bool | None, "Someone has hold of you"] = None
    target_held: Annotated[bool | None, "Someone has hold of the target"] = None

    def aimed_at(self, turn: Turn, attacker: Character | None) -> Character | None:
        target = super().aimed_at(turn, attacker)
        is_free = target.held_by is None if target else bool(on_the_clock(turn.game))
        if self.target_held and is_free and turn.has_gm and not turn.is_gm:
            raise Refusal("The GM says who is held, and I count it myself. Leave out `target_held`.")
        return target

    def striker(self, turn: Turn) -> tuple[Character | None, Weapon | None]:
        character = self.attacker(turn, sheetless="/strike melee:50")
        if self.pin or (self.weapon and key(self.weapon) in BARE_HANDS):
            return character, None
        if character is None:
            weapon = weapon_names(turn.game).pick(self.weapon, "weapon") if self.weapon else None
            if weapon and weapon.is_gun:
                raise Refusal(f"The {escape(weapon.name)} is for `/shoot`. To use bare hands, leave out `weapon`.")
            return None, weapon
        if carried := melee_weapon(turn.game, character, self.weapon):
            make_default(character, carried)
        return character, carried.weapon if carried else None

    def resolve(self, turn: Turn) -> None:
        character, weapon = self.striker(turn)
        target = self.aimed_at(turn, character)
        if self.pin:
            check_pin(turn, character, target)
        need_line(turn, character, target, reach=True)
        if character:
            tell(turn, *let_go(turn.game, character))
        settle(turn, swing(turn, character, weapon, target, self.conditions(), self.pin))
