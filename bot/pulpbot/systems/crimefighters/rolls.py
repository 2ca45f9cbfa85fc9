"""What the rolls outside a fight share: which dice, who hears the result, and a chance that the GM types."""

from pulpbot.dice.source import Dice
from pulpbot.game.chance import Chance
from pulpbot.game.messages import GM, TABLE
from pulpbot.game.refusal import Refusal
from pulpbot.game.rolls import reveal_button
from pulpbot.game.text import lines, mention, quoted, small
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.character import Character


def called(turn: Turn, actor: Character | None) -> str:
    """What the table calls whoever acts, with a sheet or without."""
    if actor:
        return str(actor)
    return "Someone" if turn.is_gm else mention(turn.caller.user_id)


def dice_for(turn: Turn, actor: Character | None, secret: bool = False) -> Dice:
    return turn.gm_or_open_dice if secret or (actor and actor.hidden) else turn.dice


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
    elif keep_working or (actor and actor.is_npc):
        turn.tell(TABLE, outcome)
        turn.tell(GM, lines(outcome, working), reveal_button(working, "Show the working"))
    else:
        turn.tell(TABLE, lines(outcome, working))
