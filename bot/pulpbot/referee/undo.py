"""Taking back the last change, by restoring what the log says was there before it."""

from pulpbot.game.clock import Timer
from pulpbot.game.messages import GM, TABLE, Audience
from pulpbot.game.naming import holder_of
from pulpbot.game.refusal import Refusal
from pulpbot.game.scene import Scene
from pulpbot.game.settings import TableChoices, only_chose_table, take_back_table
from pulpbot.game.sheets import Sheet
from pulpbot.game.state import Game
from pulpbot.game.turn import Turn
from pulpbot.referee.errand import Errand
from pulpbot.store import log
from pulpbot.store.connection import Connection
from pulpbot.store.log import LogEntry


def _headline(entry: LogEntry, audience: Audience) -> str:
    cards = (message.card for message in entry.messages if message.audience == audience)
    return next((line for card in cards for line in card.markdown.split("\n") if not line.startswith("-# ")), "")


def _public_name(game: Game, entry: LogEntry) -> str:
    """A new hero's card opens with just their name, which would not say what was undone."""
    headline = _headline(entry, TABLE)
    made = (game.get(Sheet, change.id) for change in entry.changes if change.before is None)
    return f"making {headline}" if any(sheet and headline == f"**{sheet}**" for sheet in made) else headline


class Undo(Errand):
    can_undo = False

    async def run(self, turn: Turn, db: Connection) -> None:
        turn.leave_to_any_gm()
        entry = await log.take_back(db.inline, turn.game.id, None if turn.is_gm else turn.caller.user_id)
        # A choice of table that came in with an import was made elsewhere, and did nothing here.
        while turn.is_gm and entry and only_chose_table(entry.changes) and not turn.game.header.earlier_tables:
            entry = await log.take_back(db.inline, turn.game.id, None)
        if entry is None:
            whose = "" if turn.is_gm else " of yours"
            raise Refusal(f"There is no change{whose} to undo. Plain rolls change nothing, so they stand.")
        if not turn.is_gm and not all(map(turn.game.stands_as_left_by, entry.changes)):
            raise Refusal("Someone else has changed the same thing since. They can `/undo` first, or a GM can.")
        public = _public_name(turn.game, entry)
        restored = [(change, turn.game.restore(change)) for change in entry.changes]
        if any(change.kind == TableChoices.kind for change in entry.changes):
            take_back_table(turn.game.header)
        for _, sheet in restored:
            if not turn.is_gm and isinstance(sheet, Sheet) and holder_of(turn.game, sheet.name, besides=sheet):
                raise Refusal(f"Someone else is called {sheet} now. They must `/character rename` first.")
        offers = [
            offer
            for change, entity in restored
            if change.after is None and isinstance(entity, Timer) and (offer := entity.offer_after_undo())
        ]
        if public:
            # The newest buttons belong to a moment that no longer happened.
            fresh = [
                control for _, scene in restored if isinstance(scene, Scene) for control in scene.controls(turn.game)
            ]
            turn.tell(TABLE, f"Undone: {public}", *fresh)
        else:
            turn.show(f"Undone: {_headline(entry, GM) or entry.receipt}")
        if offers:
            turn.show("The players have now seen when it happens. You can roll its time again.", *offers)
