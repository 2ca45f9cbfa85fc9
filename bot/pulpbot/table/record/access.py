"""The log as far as one person could have heard it. Whatever shows or exports it reads it through here."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from pulpbot.core.messages import TABLE
from pulpbot.core.state import Damaged
from pulpbot.core.turn import Asker
from pulpbot.store import log
from pulpbot.store.database import Database
from pulpbot.store.entries import LogEntry, Row
from pulpbot.store.walking import EVERY_ID, walk
from pulpbot.words.text import counted, lines, listed, small

_MOST_NAMED = 10


@dataclass
class Access:
    asker: Asker
    database: Database
    # For a copy to pass on: only what was said in this channel, or in one that is open to the whole server.
    shared_in: int | None = None
    damaged: dict[tuple[str, int], str] = field(default_factory=dict)
    unheard: set[int] = field(default_factory=set)

    async def heard(self, row: Row) -> bool:
        """Whether they may read its public messages."""
        caller, channel_id = self.asker.caller, row.channel_id
        if channel_id is None:
            return True
        if self.shared_in is not None:
            return channel_id == self.shared_in or await caller.is_open(channel_id)
        if row.actor_id == caller.user_id or await caller.can_see(channel_id):
            return True
        if not (row.imported or await caller.is_deleted(channel_id)):
            return False
        # Discord can no longer say who could see it, so it stays with the GM and with those who were there.
        async with self.database.reading() as db:
            last = await log.last_spoken_in(db.inline, self.asker.game.id, channel_id, caller.user_id)
        return self.asker.is_gm or row.id < last

    async def open(self, row: Row, whole: bool = False) -> LogEntry | None:
        """Without what was said where they could not hear. None if it is damaged."""
        try:
            entry = row.whole_entry() if whole else row.entry()
        except Damaged as damage:
            self.note(damage)
            return None
        if not await self.heard(row):
            self.unheard.add(row.channel_id or 0)
            entry.messages = [message for message in entry.messages if message.audience != TABLE]
            entry.dice, entry.receipt = [], ""
        return entry

    async def entries(
        self, ids: range = EVERY_ID, where: str = "1", newest_first: bool = False
    ) -> AsyncIterator[tuple[Row, LogEntry]]:
        async for row in walk(self.database, self.asker.game.id, ids, where, newest_first):
            if entry := await self.open(row):
                yield row, entry

    def note(self, damage: Damaged) -> None:
        self.damaged[damage.kind, damage.id] = damage.what

    @property
    def gaps(self) -> str:
        """What was left out. A player is told neither where others have talked, nor any id."""
        if not self.asker.is_gm:
            return small("Something here is damaged, and was left out." * bool(self.damaged))
        why = "not everyone here can see" if self.shared_in is not None else "you cannot see"
        channels = _some([f"<#{channel_id}>" for channel_id in sorted(self.unheard)])
        return lines(
            f"**Left out, as damaged:** {_some(list(self.damaged.values()))}." * bool(self.damaged),
            f"**Left out:** what was said in {channels}, which {why}." * bool(self.unheard),
        )


def _some(names: list[str]) -> str:
    return listed([*names[:_MOST_NAMED], *[counted(len(names) - _MOST_NAMED, "other")] * (len(names) > _MOST_NAMED)])
