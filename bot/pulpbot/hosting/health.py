"""A running bot touches a file while it is able to play, and `pulpbot health` reads the file's age."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from pulpbot.chat.client import Pulpbot
from pulpbot.settings import HostError, HostSettings
from pulpbot.store.errors import DatabaseError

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
    while True:
        if bot.shards and not any(shard.is_closed() for shard in bot.shards.values()):
            # A beat that fails is simply missed, which is what tells the host.
            with suppress(sqlite3.Error, DatabaseError, OSError):
                async with bot.database.transaction():
                    pass
                await asyncio.to_thread(file.touch)
        await asyncio.sleep(SECONDS_BETWEEN_BEATS)


def check_health(settings: HostSettings) -> str:
    file = heartbeat_file(settings)
    try:
        silence = time.time() - file.stat().st_mtime
    except OSError as error:
        raise HostError(f"Pulpbot is not connected: cannot read {file} ({error.strerror}).") from None
    if silence > LONGEST_SILENCE_SECONDS:
        raise HostError(f"Pulpbot has been stopped, hung or cut off for {silence:.0f} s: see its log.")
    return "Pulpbot is connected, and its database answers."
