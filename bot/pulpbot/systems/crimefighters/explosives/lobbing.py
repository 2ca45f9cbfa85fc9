"""Throwing something that explodes, which need only land nearby."""

from dataclasses import dataclass

from pulpbot.core.account import secret, tell
from pulpbot.core.turn import Turn
from pulpbot.dice import throw
from pulpbot.systems.crimefighters.combat.aim import Conditions, throw_chance
from pulpbot.systems.crimefighters.combat.attacks import Attack, Attempt, roll_to_hit
from pulpbot.systems.crimefighters.combat.telling import working_line
from pulpbot.systems.crimefighters.explosives.blasts import charge_name, explode
from pulpbot.systems.crimefighters.explosives.fuses import Fuse, wait_buttons
from pulpbot.systems.crimefighters.figures.basics import COMBAT
from pulpbot.systems.crimefighters.figures.order_words import bare, is_thing
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.names import has_words, key
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import clip, escape, mention, one_line, quoted
from pulpbot.words.units import YARD, show_feet
from pulpbot.world.clock import now
from pulpbot.world.sheets import known_sheets, sheet_names, someone_called

PLACE_LENGTH = 60

_DIRECTIONS = ("long", "long and right", "right", "short and right", "short", "short and left", "left", "long and left")


@dataclass(frozen=True)
class Mark:
    """What something is thrown at: a person, or a place in the thrower's own words."""

    person: Character | None = None
    place: str = ""

    def __str__(self) -> str:
        if self.person and not self.person.hidden:
            return str(self.person)
        return escape(self.place) or "the mark"


def person_meant(turn: Turn, typed: str) -> Character | None:
    """For words that may as well be a thing. Part of a name will do only as `Zorn`: never `the door`, `car` or `Zo`."""
    if person := someone_called(turn, Character, typed) or someone_called(turn, Character, bare(typed)):
        return person
    names = sheet_names(turn, [each for each in known_sheets(turn, Character) if not each.hidden])
    if bare(typed) != typed or key(typed).isdigit() or not (people := names.first_to_fit(typed, has_words)):
        return None
    if is_thing(typed):
        raise Refusal(f"{quoted(typed)} could be {names.offer(people)}. Give the whole name, or `the` and the thing.")
    return names.pick(typed, "character")


def read_mark(turn: Turn, typed: str | None) -> Mark:
    """A bare word that is nearly a name is asked about, since it would otherwise pass for a place."""
    typed = one_line(typed or "")
    if typed and (person := person_meant(turn, typed)):
        return Mark(person)
    names = sheet_names(turn, known_sheets(turn, Character))
    if bare(typed) == typed and not is_thing(typed) and (near := names.loosely(typed) or names.group(typed)):
        seen = [each for each in near if not each.hidden]
        if seen:
            raise Refusal(f"Is {quoted(typed)} {names.offer(seen)}? Give one whole name, or `the` and a place.")
    return Mark(place=clip(typed, PLACE_LENGTH))


def check_reach(turn: Turn, character: Character | None, feet: int) -> None:
    if character is None:
        return
    reach = max(0, character.physical_power - COMBAT.lobbed.reach_less)
    if feet > reach * YARD:
        turn.object(f"{escape(character.name)} can throw it {reach} yd at most, not {show_feet(feet)}.")


def seen_as(turn: Turn, character: Character | None) -> str:
    if character and character.is_unseen:
        return "Someone unseen"
    return str(character) if character else mention(turn.caller.user_id)


def _throw_at(
    turn: Turn, character: Character | None, what: str, mark: Mark, conditions: Conditions, fuse: Fuse | None = None
) -> tuple[int, str]:
    """How many feet from the mark it lands, and where. With no fuse it goes off where it strikes, so range counts."""
    chance = throw_chance(character, conditions.between(character, mark.person), lobbed=fuse is not None)
    to_hit = roll_to_hit(turn, character, chance)
    if not to_hit.hits:
        yards = throw(COMBAT.lobbed.miss_yards_off, turn.dice).total
        feet, place = yards * YARD, f"{yards} yd ({yards * YARD} ft) from {mark}, {_DIRECTIONS[turn.dice.roll(8) - 1]}"
    elif fuse:
        feet = throw(COMBAT.lobbed.hit_feet_off, turn.dice).total
        place = f"{feet} ft from {mark}"
    else:
        feet, place = 0, f"on {mark}"
    verdict = f"{seen_as(turn, character)} throws {what} and **{'hits' if to_hit.hits else 'misses'}**"
    working = working_line(Attack(character, None, "", [Attempt(to_hit)]))
    tell(turn, f"{verdict}: it lands {place}.", working, controls=wait_buttons(fuse) if fuse else ())
    return feet, place


def lob(turn: Turn, character: Character | None, fuse: Fuse, mark: Mark, conditions: Conditions, sure: bool) -> None:
    """It may be one that the thrower has just picked up."""
    fuse.near, fuse.feet_off = mark.person.id if mark.person else None, 0
    fuse.lit_by = character.id if character else None
    if sure:
        fuse.place = f"beside {mark}"
        puts = f"{seen_as(turn, character)} puts {fuse.name} {fuse.place}."
        tell(turn, puts if fuse.seen else secret(puts), controls=wait_buttons(fuse))
    else:
        fuse.seen = True
        fuse.feet_off, fuse.place = _throw_at(turn, character, fuse.name, mark, conditions, fuse)


def lob_grenade(
    turn: Turn, character: Character | None, mark: Mark, conditions: Conditions, sure: bool, delay: int | None
) -> None:
    """`delay` is the GM's choice. Without one it is rolled, after the throw."""
    fuse = turn.game.add(Fuse(explosive="grenade", lit_at=now(turn.game), due=0))
    if character:
        fuse.lit_by, fuse.seen = character.id, not character.hidden
    lob(turn, character, fuse, mark, conditions, sure)
    fuse.due = fuse.lit_at + (delay or fuse.roll(turn.secret_dice))
    tell(turn, secret(fuse.truth(turn.game)))


def throw_nitro(turn: Turn, character: Character | None, ounces: int, mark: Mark, conditions: Conditions) -> None:
    feet, place = _throw_at(turn, character, charge_name("nitro", ounces), mark, conditions)
    explode(turn, "nitro", ounces, place, mark.person, feet, character.id if character else None, holds_clock=True)
