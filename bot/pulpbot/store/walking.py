"""Work that grows with a log. It runs on the event loop an entry at a time, and lets every command go ahead of it.

A thread would be worse: each of a command's statements would have to win the interpreter's lock back from it.
"""

import asyncio
from collections.abc import AsyncIterator

from pulpbot.store import log
from pulpbot.store.database import Database
from pulpbot.store.entries import Row

_ROWS_IN_A_PAGE = 50
# A command needs many turns of the loop. Given only one, it would wait for an entry's work between every two.
_TURNS_GIVEN = 10
EVERY_ID = range(log.LAST_ID)


async def give_way(database: Database) -> None:
    """All such work queues here, so that ten exports delay a command no more than one does."""
    async with database.reading_at_length():
        for _ in range(_TURNS_GIVEN):
            await asyncio.sleep(0)


async def walk(
    database: Database, game_id: int, ids: range = EVERY_ID, where: str = "1", newest_first: bool = False
) -> AsyncIterator[Row]:
    """Each page is read afresh, since a snapshot held for long would let the journal grow without end."""
    query = f"game_id = ? AND {where} AND id >= ? AND id < ? ORDER BY id {'DESC' * newest_first} LIMIT ?"
    while ids:
        async with database.reading_at_length() as db:
            page = await log.select(db.inline, query, game_id, ids.start, ids.stop, _ROWS_IN_A_PAGE)
        if not page:
            return
        for row in page:
            await give_way(database)
            yield row
        ids = range(ids.start, page[-1].id) if newest_first else range(page[-1].id + 1, ids.stop)
