"""The ends of the log that `/undo` looks at."""

from pulpbot.store import log
from pulpbot.store.connection import Sql
from pulpbot.store.log import LogEntry


async def newest_change(db: Sql, game_id: int, actor_id: int | None) -> int | None:
    """The id of the entry that `log.take_back` would take back."""
    rows = await db.execute_fetchall(
        "SELECT id FROM log WHERE game_id = :game AND can_undo AND NOT undone"
        " AND (:actor IS NULL OR actor_id = :actor) ORDER BY id DESC LIMIT 1",
        {"game": game_id, "actor": actor_id},
    )
    return next((int(entry_id) for (entry_id,) in rows), None)


async def done_since(db: Sql, game_id: int, actor_id: int, entry_id: int, most: int) -> list[LogEntry]:
    """What one user has done since that entry, and that still stands, newest first."""
    rows = await db.execute_fetchall(
        "SELECT id FROM log WHERE game_id = ? AND id > ? AND actor_id = ? AND NOT undone ORDER BY id DESC LIMIT ?",
        (game_id, entry_id, actor_id, most),
    )
    return [row.entry() for (found,) in rows for row in (await log.before(db, game_id, found + 1, 1)).values()]
