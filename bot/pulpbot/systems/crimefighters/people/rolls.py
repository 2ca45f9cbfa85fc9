"""What the rolls outside a fight share: who makes one, against whom, and a chance that the GM types."""

from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.person import ORDINARY_SCORE
from pulpbot.words.names import has_words, key
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import escape, mention, one_line, quoted
from pulpbot.world.sheets import known_sheets, sheet_names, someone_called


def called(turn: Turn, actor: Character | None) -> str:
    """What the table calls whoever acts, with a sheet or without."""
    if actor:
        return str(actor)
    return "Someone" if turn.is_gm else mention(turn.caller.user_id)


def someone_or_words(turn: Turn, typed: str) -> Character | str:
    """A character, or anyone at all in the user's own words. Part of a name could be either, and is asked about."""
    if found := someone_called(turn, Character, typed):
        return found
    names = sheet_names(turn, known_sheets(turn, Character))
    near = names.matches(typed)
    if len(near) == 1 and sheet_names(turn, near).first_to_fit(typed, has_words):
        return near[0]
    if near:
        raise Refusal(f"{quoted(typed)} could be {names.offer(near)}. Give the whole name, or say more of who it is.")
    if not key(typed):
        raise Refusal("Say who, with a name or in your own words, such as `the night clerk`.")
    return escape(one_line(typed))


def score_against(turn: Turn, other: Character | None, attribute: str, typed: int | None, option: str) -> int:
    """The score of whoever something is tried on. Only the GM may put another in place of a sheet's."""
    if other:
        other.need_present(turn)
        if typed is not None and turn.has_gm and not turn.is_gm:
            raise Refusal(f"{other} has a sheet, so I know the score. Leave out `{option}`.")
    return typed or (other.score(attribute) if other else ORDINARY_SCORE)


def read_percent(typed: str) -> int:
    tidy = typed.strip(" %")
    if not (tidy.isdecimal() and int(tidy) <= 100):
        raise Refusal(f"{quoted(typed)} is not a chance. Give a whole number from 0 to 100, such as `15`.")
    return int(tidy)
