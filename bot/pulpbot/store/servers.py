"""Which servers have removed the bot, judged one shard at a time, since each knows only its own servers."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from pulpbot.store import staging
from pulpbot.store.connection import Connection

GRACE = timedelta(days=30)

# Discord's own formula. Another bot account's servers are left alone, so the wrong token erases nothing.
_ON_SHARD = "bot_id = ? AND (guild_id >> 22) % ? = ?"


class Shard(NamedTuple):
    bot_id: int
    total: int
    number: int


async def take_roll_call(db: Connection, shard: Shard, present: Iterable[int], now: datetime) -> None:
    """Start the clock for each server that the shard had and has not now, and stop it for each that is back."""
    # An earlier release let a server that had only the commands, and never the bot, keep games.
    await db.execute(
        "INSERT OR IGNORE INTO server SELECT DISTINCT guild_id, ?, NULL FROM game"
        " WHERE guild_id > 0 AND (guild_id >> 22) % ? = ?",
        shard,
    )
    await db.execute(
        f"UPDATE server SET removed_at = ? WHERE {_ON_SHARD} AND removed_at IS NULL", (int(now.timestamp()), *shard)
    )
    await db.executemany("REPLACE INTO server VALUES (?, ?, NULL)", [(guild_id, shard.bot_id) for guild_id in present])


async def discard_removed(db: Connection, shard: Shard, now: datetime) -> int:
    """The number of servers whose games are to be erased."""
    overdue = await db.execute_fetchall(
        f"DELETE FROM server WHERE {_ON_SHARD} AND removed_at <= ? RETURNING guild_id",
        (*shard, int((now - GRACE).timestamp())),
    )
    for server in overdue:
        for (game_id,) in await db.execute_fetchall("SELECT id FROM game WHERE guild_id = ?", server):
            await staging.discard(db, game_id)
    return len(list(overdue))
