"""Lighting TNT and throwing it."""

from dataclasses import dataclass

from pulpbot.dice import throw
from pulpbot.game.clock import now
from pulpbot.game.messages import GM, TABLE
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import find_sheet, known_sheets, sheet_names
from pulpbot.game.text import clip, dotted, escape, lines, mention, one_line, small
from pulpbot.game.turn import Turn
from pulpbot.game.units import HOUR, YARD, parse_seconds, show_feet, show_seconds
from pulpbot.systems.crimefighters.aim import Conditions, throw_chance
from pulpbot.systems.crimefighters.aimed_action import AimedAction
from pulpbot.systems.crimefighters.attacks import ToHit, roll_to_hit
from pulpbot.systems.crimefighters.character import Character, CharacterAction
from pulpbot.systems.crimefighters.fuses import Fuse, roll_fuse, wait_buttons
from pulpbot.systems.crimefighters.tables import COMBAT
from pulpbot.systems.crimefighters.telling import full_to_hit, open_to_hit

LONGEST_FUSE = HOUR

_DIRECTIONS = ("long", "long and right", "right", "short and right", "short", "short and left", "left", "long and left")


def read_fuse(typed: str) -> int:
    seconds = parse_seconds(typed)
    if seconds > LONGEST_FUSE:
        raise Refusal(f"A fuse can be cut for at most {show_seconds(LONGEST_FUSE)}. Try `fuse:6`.")
    return seconds


def light(turn: Turn, character: Character | None, cut_for: int, sticks: int) -> Fuse:
    expert = character is not None and character.knows("Demolition")
    lit_at = now(turn.game)
    due = lit_at + roll_fuse(turn.secret_dice, cut_for, expert)
    fuse = Fuse(amount=sticks, lit_at=lit_at, cut_for=cut_for, due=due, expert=expert)
    fuse.lit_by, fuse.lit_by_user = (character.id, None) if character else (None, turn.caller.user_id)
    return turn.game.add(fuse)


class LightTNT(CharacterAction):
    fuse: str
    sticks: int = 1

    def resolve(self, turn: Turn) -> None:
        turn.need_gm()
        character = self.able_actor(turn) if self.has_actor(turn) else None
        fuse = light(turn, character, read_fuse(self.fuse), self.sticks)
        if character and character.hidden:
            turn.tell(GM, f"{character.gm_name} lights it unseen. {fuse.truth(turn.game)}", *wait_buttons(fuse))
            return
        who = character or mention(turn.caller.user_id)
        # Nobody can tell by looking what an NPC cut his fuse for.
        cut = "" if character and character.is_npc else f", cut for **{show_seconds(fuse.cut_for)}**"
        hint = small("Throw it with `/tnt throw`. The GM runs the clock.")
        turn.tell(TABLE, lines(f"{who} lights {fuse.name}{cut}. The fuse is burning.", hint), *wait_buttons(fuse))
        turn.tell(GM, fuse.truth(turn.game))


@dataclass(frozen=True)
class Mark:
    """What something is thrown at: a person, or a place in the thrower's own words."""

    person: Character | None = None
    place: str = ""

    def __str__(self) -> str:
        if self.person and not self.person.hidden:
            return str(self.person)
        return escape(self.place) or "the mark"


def read_mark(turn: Turn, typed: str | None) -> Mark:
    if typed and sheet_names(turn, known_sheets(turn, Character)).matches(typed):
        return Mark(find_sheet(turn, Character, typed))
    return Mark(place=clip(one_line(typed or ""), 60))


def reach_yards(character: Character) -> int:
    return max(0, character.physical_power - COMBAT.lobbed.reach_less)


def check_reach(turn: Turn, character: Character | None, feet: int) -> None:
    if character and feet > reach_yards(character) * YARD:
        turn.object(
            f"{escape(character.name)} can throw it {reach_yards(character)} yd at most, not {show_feet(feet)}."
        )


def scatter(turn: Turn, to_hit: ToHit, mark: Mark) -> tuple[int, str]:
    """How many feet from the mark it lands, and where that is in words."""
    if to_hit.hits:
        feet = throw(COMBAT.lobbed.hit_feet_off, turn.dice).total
        return feet, f"**{feet} ft** from {mark}"
    yards = throw(COMBAT.lobbed.miss_yards_off, turn.dice).total
    return yards * YARD, f"**{yards} yd** ({yards * YARD} ft) from {mark}, {_DIRECTIONS[turn.dice.roll(8) - 1]}"


def lob(turn: Turn, character: Character | None, fuse: Fuse, mark: Mark, conditions: Conditions, sure: bool) -> None:
    fuse.near = mark.person.id if mark.person else None
    who = character or mention(turn.caller.user_id)
    if sure:
        fuse.place = f"beside {mark}"
        turn.tell(GM if character and character.hidden else TABLE, f"{who} puts {fuse.name} {fuse.place}.")
        return
    to_hit = roll_to_hit(turn, character, throw_chance(character, conditions, lobbed=True))
    fuse.feet_off, place = scatter(turn, to_hit, mark)
    fuse.place = place.replace("**", "")
    verdict = "**hits**" if to_hit.hits else "**misses**"
    turn.tell(
        TABLE, lines(f"{who} throws {fuse.name} and {verdict}: it lands {place}.", open_to_hit(character, to_hit))
    )
    if character and (character.is_npc or to_hit.luck is not None):
        turn.tell(GM, dotted(f"**{character.gm_name}**'s throw", full_to_hit(to_hit)))


def fuse_in_hand(turn: Turn, character: Character | None) -> Fuse | None:
    holder = (character.id, None) if character else (None, turn.caller.user_id)
    held = (fuse for fuse in turn.game.all(Fuse) if not fuse.place and (fuse.lit_by, fuse.lit_by_user) == holder)
    return next(held, None)


class ThrowTNT(AimedAction):
    sure: bool = False

    def resolve(self, turn: Turn) -> None:
        character = self.able_actor(turn) if self.has_actor(turn) else None
        fuse = fuse_in_hand(turn, character)
        if fuse is None:
            holder = f"{escape(character.name)} is" if character else "You are"
            raise Refusal(f"{holder} not holding anything lit. First: `/tnt light fuse:6`.")
        if character is None and self.accuracy is None and not self.sure:
            raise Refusal("With no sheet, give the thrower's Accuracy: `/tnt throw accuracy:50`.")
        mark, conditions = read_mark(turn, self.target), self.conditions()
        check_reach(turn, character, conditions.feet)
        lob(turn, character, fuse, mark, conditions, self.sure)
