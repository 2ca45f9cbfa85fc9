"""Telling the GM what is damaged, and letting them play on without it."""

from pulpbot.core.messages import Button, Message, note
from pulpbot.core.state import Damaged
from pulpbot.core.turn import Asker, Turn
from pulpbot.referee.store_action import StoreAction
from pulpbot.store import games, log
from pulpbot.store.connection import Connection
from pulpbot.store.entries import LOG_ENTRY, is_sound
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines


def report(damage: Damaged, asker: Asker) -> Message:
    if asker.has_gm and not asker.is_gm:
        return note(f"{damage} Your GM can put it right: ask them to try the same command, or `/gm screen`.")
    return note(
        lines(
            f"The saved {damage.what} is damaged, so nothing was changed.",
            "Discard it to play on, or ask my host for a backup. `/game export` saves all the rest.",
        ),
        Button(label="Discard it", action=DiscardDamaged(kind=damage.kind, id=damage.id), style="danger"),
    )


class DiscardDamaged(StoreAction):
    erases = True

    kind: str
    id: int

    async def run(self, turn: Turn, db: Connection) -> None:
        turn.leave_to_any_gm()
        keys = turn.game.id, self.id
        if not await self._is_damaged(db, turn.game.id):
            raise Refusal("That is no longer damaged, so nothing was discarded.")
        if self.kind == LOG_ENTRY:
            await db.execute("DELETE FROM log WHERE game_id = ? AND id = ?", keys)
        else:
            await db.execute("DELETE FROM entity WHERE game_id = ? AND id = ? AND kind = ?", (*keys, self.kind))
        turn.show("Discarded. Try your command again.", replaces=True)

    async def _is_damaged(self, db: Connection, game_id: int) -> bool:
        if self.kind != LOG_ENTRY:
            return any(
                each[:2] == (self.kind, self.id) and not is_sound(*each) for each in await games.entities(db, game_id)
            )
        try:
            for row in await log.select(db, "game_id = ? AND id = ?", game_id, self.id):
                row.whole_entry()
        except Damaged:
            return True
        return False
