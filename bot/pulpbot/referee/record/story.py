"""The log as one reader may know it. Every view and export is built from this, and from nothing else."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from pulpbot.game.chronicle import AddNote, Chronicle
from pulpbot.game.messages import GM, TABLE, Audience, Message
from pulpbot.game.text import mention
from pulpbot.store.log import LogEntry, Row


@dataclass(frozen=True)
class Reader:
    # None for the table at large.
    user_id: int | None
    has_secrets: bool = False

    def may_read(self, message: Message, entry: LogEntry) -> bool:
        addressee = message.audience.user_id
        if message.audience == TABLE or (addressee is not None and addressee == self.user_id):
            return True
        # What a player rolled for their own eyes is not one of the GM's secrets.
        kept_to_self = all(each.audience.user_id == entry.actor_id for each in entry.messages)
        return self.has_secrets and not kept_to_self


@dataclass(frozen=True)
class Heading:
    is_night: bool
    number: int
    # Discord Markdown, like all the text here.
    title: str

    @property
    def label(self) -> str:
        return f"{'Night' if self.is_night else 'Scene'} {self.number}"


@dataclass(frozen=True)
class Passage:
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


@dataclass(frozen=True)
class Story:
    parts: list[Heading | Event]
    # Users' names, as far as the parts show them.
    names: dict[int, str]
    has_secrets: bool


def story_of(rows: Iterable[Row], reader: Reader, night: int | None = None) -> Story:
    parts: list[Heading | Event] = []
    names: dict[int, str] = {}
    tonight = 0
    for row in rows:
        entry = row.entry()
        if reader.has_secrets or any(message.audience == TABLE for message in entry.messages):
            names[entry.actor_id] = entry.actor_name
        for part in parts_of(entry, bool(row.undone), reader):
            if isinstance(part, Heading) and part.is_night:
                tonight = part.number
            if night in (None, tonight):
                parts.append(part)
    return Story(parts, names, reader.has_secrets)


def parts_of(entry: LogEntry, undone: bool, reader: Reader) -> list[Heading | Event]:
    readable = [message for message in entry.messages if reader.may_read(message, entry)]
    headings: list[Heading | Event] = []
    passages = []
    for message in readable:
        if not undone and (heading := _heading(message, entry)):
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


def _heading(message: Message, entry: LogEntry) -> Heading | None:
    match = re.fullmatch(r"(Night|Scene) ([0-9]{1,9})(?:: (.*))?", message.card.title)
    if match and not message.card.text and any(change.kind == Chronicle.kind for change in entry.changes):
        return Heading(match[1] == "Night", int(match[2]), match[3] or "")
    return None


def _only_for(audience: Audience, reader: Reader) -> str:
    if audience == TABLE:
        return ""
    if audience.user_id is None:
        return "GM only"
    return "To you" if audience.user_id == reader.user_id else f"To {mention(audience.user_id)}"
