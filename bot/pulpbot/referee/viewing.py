"""When nothing can be saved, as on a full disk, a command that only looks is still answered."""

from pulpbot.core import activity
from pulpbot.core.action import Action
from pulpbot.core.messages import ASKER, note
from pulpbot.core.turn import Asker, Turn
from pulpbot.dice.source import FairDice, RecordedDice
from pulpbot.referee.resolving import Outcome
from pulpbot.referee.store_action import StoreAction
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import small


def view_without_saving(asker: Asker, action: Action) -> Outcome | None:
    """None if it would roll, change or tell anyone anything. Buttons are stored, so there are none."""
    game, dice = asker.game, RecordedDice(FairDice())
    if isinstance(action, StoreAction) or not (game.id or action.anywhere):
        return None
    turn, header = Turn(game, asker.caller, dice, dice), game.header.snapshot()
    try:
        if action.gm_only:
            turn.need_gm_seat()
        activity.resolve(turn, action)
    except Refusal as refusal:
        return None if dice.rolled else Outcome([note(str(refusal))])
    changed = game.changes() or game.header != header
    if changed or dice.rolled or turn.forms or any(message.audience != ASKER for message in turn.messages):
        return None
    views = [message.model_copy(update={"controls": ()}) for message in turn.messages]
    return Outcome([*views, note(small("I cannot save anything just now, so this has no buttons."))])
