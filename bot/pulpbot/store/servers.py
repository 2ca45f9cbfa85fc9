"""Which servers have removed the bot, and erasing their games once the grace period is over."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from aiosqlite import Connection

GRACE = timedelta(days=30)


async def take_roll_call(db: Connection, bot_id: int, present: Iterable[int], now: datetime) -> None:
    """Start the clock for each server that this bot was in and is not now, and stop it for each that is back.

    Servers of another bot account are left alone, so opening a database with the wrong token erases nothing.
    """
    await db.execute(
        "UPDATE server SET removed_at = ? WHERE bot_id = ? AND removed_at IS NULL", (int(now.timestamp()), bot_id)
    )
    await db.executemany("REPLACE INTO server VALUES (?, ?, NULL)", [(guild_id, bot_id) for guild_id in present])


async def erase_removed(db: Connection, bot_id: int, now: datetime) -> int:
    """The number of servers erased."""
    overdue = await db.execute_fetchall(
        "DELETE FROM server WHERE bot_id = ? AND removed_at <= ? RETURNING guild_id",
        (bot_id, int((now - GRACE).timestamp())),
    )
    await db.executemany("DELETE FROM game WHERE guild_id = ?", overdue)
    return len(list(overdue))
