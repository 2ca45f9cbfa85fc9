"""The open database: transactions on one connection, and reading on another."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

from pulpbot.store.batch import Batch
from pulpbot.store.connection import Connection
from pulpbot.store.errors import DatabaseError
from pulpbot.store.schema import bring_up_to_date, migrations

__all__ = ["Database", "DatabaseError", "migrations"]

# Short enough to apologise within Discord's three seconds.
SECONDS_TO_WAIT_FOR_A_LOCK = 2.0

_SETTINGS = """
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON; -- What is erased is overwritten, not left in free pages.
    PRAGMA temp_store = MEMORY; -- Savepoints need no file.
"""


class Database:
    def __init__(self, writer: Connection, reader: Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._writing = asyncio.Lock()
        self._reading = asyncio.Lock()
        self._batch: Batch | None = None
        self._commits: set[asyncio.Task[None]] = set()

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            await asyncio.to_thread(bring_up_to_date, path)
            writer, reader = _connect(path), _connect(path)
        except (OSError, sqlite3.Error) as error:
            raise DatabaseError(f"Cannot use the database at {path}: {error}.") from error
        reader.execute("PRAGMA query_only = ON")
        return cls(await Connection.start(writer), await Connection.start(reader))

    async def close(self) -> None:
        """Commands that are already waiting finish first."""
        while self._commits:
            await asyncio.wait(self._commits)
        async with self._writing, self._reading:
            await self._reader.close()
            await self._writer.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """All or nothing, and on the disk by the time the block is left."""
        if not (self._batch and self._batch.is_gathering):
            self._batch = Batch(self._writer)
            commit = asyncio.create_task(self._run(self._batch))
            self._commits.add(commit)
            commit.add_done_callback(self._commits.discard)
        async with self._batch.join():
            yield self._writer

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        """One moment's committed state. It never waits for a writer."""
        async with self._reading:
            await self._reader.inline.execute("BEGIN")
            try:
                yield self._reader
            finally:
                await self._reader.inline.execute("ROLLBACK")

    async def _run(self, batch: Batch) -> None:
        async with self._writing:
            await batch.run()


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None, check_same_thread=False
    )
    connection.executescript(_SETTINGS)
    return connection
