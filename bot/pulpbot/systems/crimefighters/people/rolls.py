"""What the rolls outside a fight share: which dice, who hears the result, and a chance that the GM types."""

from pulpbot.core.chance import Chance
from pulpbot.core.messages import GM, TABLE, player
from pulpbot.core.revealing import reveal_button
from pulpbot.core.turn import Turn
from pulpbot.dice.source import Dice
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.person import ORDINARY_SCORE
from pulpbot.words.names import has_words, key
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import escape, lines, mention, one_line, quoted, small
from pulpbot.world.sheets import known_sheets, sheet_names, someone_called


def called(turn: Turn, actor: Character | None) -> str:
    """What the table calls whoever acts, with a sheet or without."""
    if actor:
        return str(actor)
    return "Someone" if turn.is_gm else mention(turn.caller.user_id)


def is_unseen(actor: Character) -> bool:
    return actor.hidden or actor.effects.invisible


def tell_owner(turn: Turn, character: Character, text: str) -> None:
    """For the character's player alone. A GM is told apart, so is not told twice."""
    if character.owner is not None and character.owner not in turn.game.header.gms:
        turn.tell(player(character.owner), text)


def tell_deed(turn: Turn, actor: Character | None, text: str) -> None:
    """The table sees it, unless the one who does it is hidden or invisible."""
    if actor and is_unseen(actor):
        turn.tell(GM, text)
        tell_owner(turn, actor, text)
    else:
        turn.tell(TABLE, text)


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


def dice_for(turn: Turn, actor: Character | None, secret: bool = False) -> Dice:
    return turn.gm_or_open_dice if secret or (actor and is_unseen(actor)) else turn.dice


def read_percent(typed: str) -> int:
    tidy = typed.strip(" %")
    if not (tidy.isdecimal() and int(tidy) <= 100):
        raise Refusal(f"{quoted(typed)} is not a chance. Give a whole number from 0 to 100, such as `15`.")
    return int(tidy)


def roll_working(chance: Chance, face: int) -> str:
    """The line of working under an outcome."""
    return small(f"{chance.working} · rolled {face}")


def tell_gm_first(turn: Turn, outcome: str, working: str, revealed: str = "") -> None:
    """The GM sees it and may reveal the outcome alone. With no GM there is no secret, and the table sees it all."""
    if not turn.has_gm:
        turn.tell(TABLE, lines(outcome, working))
        return
    turn.tell(GM, lines(outcome, working), reveal_button(revealed or outcome))
    if not turn.is_gm and not any(message.audience == TABLE for message in turn.messages):
        turn.show("The GM has the result, and will tell you what happens.")


def tell_secretly(turn: Turn, actor: Character | None, deed: str, working: str) -> None:
    subject = actor.gm_name if actor else called(turn, actor)
    tell_gm_first(turn, f"{subject} {deed}.", working, revealed=f"{called(turn, actor)} {deed}.")


def tell_openly(turn: Turn, actor: Character | None, deed: str, working: str, keep_working: bool = False) -> None:
    """An NPC's working would give away his scores, so it stays with the GM."""
    outcome = f"{called(turn, actor)} {deed}."
    if actor and actor.hidden:
        tell_secretly(turn, actor, deed, working)
    elif actor and actor.effects.invisible:
        turn.tell(GM, lines(outcome, working), reveal_button(outcome))
        tell_owner(turn, actor, lines(outcome, working * (not keep_working)))
    elif keep_working or (actor and actor.is_npc):
        turn.tell(TABLE, outcome)
        turn.tell(GM, lines(outcome, working), reveal_button(working, "Show the working"))
    else:
        turn.tell(TABLE, lines(outcome, working))
