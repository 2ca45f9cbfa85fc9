"""Each game's record of what was resolved. Undo and the GM's inbox both read it."""

from datetime import datetime

from aiosqlite import Connection

from pulpbot.game.messages import GM, Message
from pulpbot.game.state import Change, Stored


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


async def append(db: Connection, game_id: int, entry: LogEntry, can_undo: bool) -> None:
    for_gm = any(message.audience == GM for message in entry.messages)
    await db.execute(
        "INSERT INTO log (game_id, actor_id, can_undo, for_gm, entry) VALUES (?, ?, ?, ?, ?)",
        (game_id, entry.actor_id, can_undo, for_gm, entry.model_dump_json()),
    )


async def take_back(db: Connection, game_id: int, actor_id: int | None) -> LogEntry | None:
    """Mark the newest change, by anyone or by one actor, as undone, and return it."""
    rows = await db.execute_fetchall(
        "UPDATE log SET undone = 1 WHERE id = ("
        " SELECT id FROM log WHERE game_id = :game AND can_undo AND NOT undone"
        " AND (:actor IS NULL OR actor_id = :actor) ORDER BY id DESC LIMIT 1) RETURNING entry",
        {"game": game_id, "actor": actor_id},
    )
    return next((LogEntry.model_validate_json(entry) for (entry,) in rows), None)


async def inbox(db: Connection, game_id: int, before: int | None, count: int) -> list[tuple[int, bool, LogEntry]]:
    """Entries that told the GM something, newest first, each with its id and whether it was undone."""
    rows = await db.execute_fetchall(
        "SELECT id, undone, entry FROM log WHERE game_id = ? AND for_gm AND id < ? ORDER BY id DESC LIMIT ?",
        (game_id, before or 2**63 - 1, count),
    )
    return [(entry_id, bool(undone), LogEntry.model_validate_json(entry)) for entry_id, undone, entry in rows]
