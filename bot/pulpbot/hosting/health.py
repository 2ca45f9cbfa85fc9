"""A running bot touches a file while it is able to play, and `pulpbot health` reads the file's age."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from pulpbot.chat.client import Pulpbot
from pulpbot.hosting.settings import HostError, HostSettings
from pulpbot.store.database import Database

logger = logging.getLogger("pulpbot")

SECONDS_BETWEEN_BEATS = 2
LONGEST_SILENCE_SECONDS = 30


def heartbeat_file(settings: HostSettings) -> Path:
    """Processes that share a database each have their own, named for their first shard."""
    [first_shard, *_] = settings.shard_ids or [0]
    return Path(f"{settings.database}-heartbeat-{first_shard}")


@asynccontextmanager
async def heartbeat(bot: Pulpbot, file: Path) -> AsyncIterator[None]:
    beating = asyncio.create_task(_beat(bot, file))
    try:
        yield
    finally:
        beating.cancel()
        await asyncio.to_thread(file.unlink, missing_ok=True)


async def _beat(bot: Pulpbot, file: Path) -> None:
    failing = False
    while True:
        if bot.shards and not any(shard.is_closed() for shard in bot.shards.values()):
            try:
                await _write_to(bot.database)
                await asyncio.to_thread(file.touch)
                failing = False
            except (sqlite3.Error, OSError) as error:
                cause = getattr(error, "sqlite_errorname", type(error).__name__)
                # A lock may pass, so that beat is only missed. A full or read-only disk shows at once.
                if not (failing or cause.startswith("SQLITE_BUSY")):
                    failing = True
                    logger.error("I cannot write to the database or its folder (%s).", cause)
                    with suppress(OSError):
                        await asyncio.to_thread(file.unlink)
        await asyncio.sleep(SECONDS_BETWEEN_BEATS)


async def _write_to(database: Database) -> None:
    """One page, unchanged. An empty transaction would succeed on a full disk."""
    async with database.transaction() as db:
        [(version,)] = await db.inline.execute_fetchall("PRAGMA user_version")
        await db.inline.execute(f"PRAGMA user_version = {version}")


def check_health(settings: HostSettings) -> str:
    file = heartbeat_file(settings)
    try:
        silence = time.time() - file.stat().st_mtime
    except OSError as error:
        trouble = f"{file}: {error.strerror}"
        raise HostError(f"Pulpbot is not connected, or cannot write to its database ({trouble}).") from None
    if silence > LONGEST_SILENCE_SECONDS:
        raise HostError(f"Pulpbot has been stopped, hung or cut off for {silence:.0f} s: see its log.")
    return "Pulpbot is connected, and can write to its database."
