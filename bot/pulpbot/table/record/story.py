"""The log as one reader may know it. Every view and export is built from this, and from nothing else."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from datetime import datetime

from pulpbot.core.messages import GM, TABLE, Audience, Message
from pulpbot.store.entries import Heading, LogEntry
from pulpbot.table.record.access import Access
from pulpbot.words.text import mention
from pulpbot.world.chronicle import AddNote


@dataclass(frozen=True)
class Reader:
    # None for the table at large.
    user_id: int | None
    has_secrets: bool = False

    def may_read(self, message: Message, entry: LogEntry) -> bool:
        addressee = message.audience.user_id
        if message.audience == TABLE or (addressee is not None and addressee == self.user_id):
            return True
        return self.has_secrets and not entry.is_kept_to_self


@dataclass(frozen=True)
class Passage:
    # Discord Markdown, like all the text here.
    text: str
    # Who alone was told, if it was not the whole table.
    only_for: str = ""


@dataclass(frozen=True)
class Event:
    # Empty if this reader could not have known whose command it was.
    by: str
    passages: list[Passage]
    is_note: bool
    undone: bool
    # For the GM alone: a pause could tell a player that something happened in it.
    at: datetime | None


@dataclass
class Story:
    """A stretch of the log, read as it is needed."""

    access: Access
    reader: Reader
    ids: range
    # Users' names, as far as the parts so far show them.
    names: dict[int, str] = field(default_factory=dict)

    async def parts(self) -> AsyncIterator[Heading | Event]:
        async for row, entry in self.access.entries(self.ids):
            if self._shows_name(entry):
                self.names[entry.actor_id] = entry.actor_name
            for user_id in {entry.actor_id, *entry.others_named} - self.names.keys():
                self.names[user_id] = await self._name_of(user_id)
            for part in parts_of(entry, bool(row.undone), self.reader):
                yield part

    async def headings(self) -> AsyncIterator[Heading]:
        async for row, entry in self.access.entries(self.ids, "heading IS NOT NULL"):
            for part in parts_of(entry, bool(row.undone), self.reader):
                if isinstance(part, Heading):
                    yield part

    def _shows_name(self, entry: LogEntry) -> bool:
        return entry.is_public or (self.reader.has_secrets and not entry.is_kept_to_self)

    async def _name_of(self, user_id: int) -> str:
        """Someone who is mentioned before they have acted in this stretch."""
        async for _, entry in self.access.entries(where=f"actor_id = {user_id}", newest_first=True):
            if self._shows_name(entry):
                return entry.actor_name
        return ""


def parts_of(entry: LogEntry, undone: bool, reader: Reader) -> list[Heading | Event]:
    readable = [message for message in entry.messages if reader.may_read(message, entry)]
    headings: list[Heading | Event] = []
    passages = []
    for message in readable:
        if not undone and (heading := entry.heading_in(message)):
            headings.append(heading)
        else:
            passages.append(Passage(message.card.markdown.strip(), _only_for(message.audience, reader)))
    if reader.has_secrets and entry.by_gm and entry.receipt and not entry.messages:
        passages.append(Passage(entry.receipt, _only_for(GM, reader)))
    if not passages:
        return headings
    # Only a public event is undone in public, and only a public one shows whose command it was.
    known = reader.has_secrets or any(message.audience == TABLE for message in readable)
    by = "GM" if entry.by_gm else mention(entry.actor_id)
    is_note = entry.action == AddNote.stored_as
    if is_note:
        passages = [Passage(passage.text.split("\n")[0], passage.only_for) for passage in passages]
    return [*headings, Event(by * known, passages, is_note, undone and known, entry.at if reader.has_secrets else None)]


def _only_for(audience: Audience, reader: Reader) -> str:
    if audience == TABLE:
        return ""
    if audience.user_id is None:
        return "GM only"
    return "To you" if audience.user_id == reader.user_id else f"To {mention(audience.user_id)}"
