"""Each game's record of what was resolved. Undo and the GM's inbox both read it."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from pulpbot.game.messages import GM, Message
from pulpbot.game.state import Change, Stored
from pulpbot.store.connection import Sql

MOST_ENTRIES = 250_000


class LogEntry(Stored):
    at: datetime
    actor_id: int
    actor_name: str
    by_gm: bool = False
    action: str
    # (sides, face) in the order rolled. Open dice can still be secret: a lucky hero's to-hit die is one.
    dice: list[tuple[int, int]]
    secret_dice: list[tuple[int, int]]
    messages: list[Message]
    # The start of what the actor alone was shown, for naming the entry when it is undone.
    receipt: str
    changes: list[Change]
    # The channel or thread that its public messages went to. With None, anyone in the game may read them.
    channel_id: int | None = None

    @property
    def others_named(self) -> set[int]:
        """Users besides the actor whom its messages address or mention."""
        readers = {message.audience.user_id for message in self.messages if message.audience.user_id}
        text = " ".join(message.card.markdown for message in self.messages) + self.receipt
        mentioned = map(int, re.findall(r"<@([0-9]{1,19})>", text))
        return {user_id for user_id in {*readers, *mentioned} if 0 < user_id < 2**63} - {self.actor_id}


class Row(NamedTuple):
    """An entry as it is stored. A whole log is fetched as these, and parsed off the event loop."""

    actor_id: int
    can_undo: bool
    for_gm: bool
    undone: bool
    text: str

    @classmethod
    def of(cls, entry: LogEntry, can_undo: bool, undone: bool = False) -> "Row":
        for_gm = any(message.audience == GM for message in entry.messages)
        return cls(entry.actor_id, can_undo, for_gm, undone, entry.model_dump_json())

    def entry(self) -> LogEntry:
        return LogEntry.from_stored(self.text)


_COLUMNS = "actor_id, can_undo, for_gm, undone, entry"


async def append(db: Sql, game_id: int, entry: LogEntry, can_undo: bool) -> None:
    await extend(db, game_id, [Row.of(entry, can_undo)])
    await note_named(db, game_id, entry.others_named)


async def extend(db: Sql, game_id: int, rows: Iterable[Row]) -> None:
    await db.executemany(
        f"INSERT INTO log (game_id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", ((game_id, *row) for row in rows)
    )


async def note_named(db: Sql, game_id: int, named: set[int]) -> None:
    if named:
        await db.executemany("INSERT OR IGNORE INTO named_in_log VALUES (?, ?)", [(user, game_id) for user in named])


async def is_full(db: Sql, game_id: int) -> bool:
    return await length(db, game_id) >= MOST_ENTRIES


async def length(db: Sql, game_id: int) -> int:
    [(entries,)] = await db.execute_fetchall("SELECT log_length FROM game WHERE id = ?", (game_id,))
    return int(entries)


async def whole(db: Sql, game_id: int) -> list[Row]:
    rows = await db.execute_fetchall(f"SELECT {_COLUMNS} FROM log WHERE game_id = ? ORDER BY id", (game_id,))
    return [Row(*row) for row in rows]


async def before(db: Sql, game_id: int, entry_id: int | None, count: int) -> dict[int, Row]:
    """By id, newest first."""
    rows = await db.execute_fetchall(
        f"SELECT id, {_COLUMNS} FROM log WHERE game_id = ? AND id < ? ORDER BY id DESC LIMIT ?",
        (game_id, entry_id or 2**63 - 1, count),
    )
    return {row_id: Row(*row) for row_id, *row in rows}


async def take_back(db: Sql, game_id: int, actor_id: int | None) -> LogEntry | None:
    """Mark the newest change, by anyone or by one actor, as undone, and return it."""
    rows = await db.execute_fetchall(
        "UPDATE log SET undone = 1 WHERE id = ("
        " SELECT id FROM log WHERE game_id = :game AND can_undo AND NOT undone"
        " AND (:actor IS NULL OR actor_id = :actor) ORDER BY id DESC LIMIT 1) RETURNING entry",
        {"game": game_id, "actor": actor_id},
    )
    return next((LogEntry.from_stored(entry) for (entry,) in rows), None)


async def inbox(db: Sql, game_id: int, before: int | None, count: int) -> list[tuple[int, bool, LogEntry]]:
    """Entries that told the GM something, newest first, each with its id and whether it was undone."""
    rows = await db.execute_fetchall(
        "SELECT id, undone, entry FROM log WHERE game_id = ? AND for_gm AND id < ? ORDER BY id DESC LIMIT ?",
        (game_id, before or 2**63 - 1, count),
    )
    return [(entry_id, bool(undone), LogEntry.from_stored(entry)) for entry_id, undone, entry in rows]


async def naming(db: Sql, game_id: int, user_id: int) -> list[Row]:
    """Entries that hold this user's id anywhere."""
    rows = await db.execute_fetchall(
        f"SELECT {_COLUMNS} FROM log WHERE game_id = ? AND instr(entry, ?) ORDER BY id", (game_id, user_id)
    )
    return [Row(*row) for row in rows]
