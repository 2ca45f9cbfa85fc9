"""The SQLite connection, its migrations and its transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Self

import aiosqlite


class DatabaseError(Exception):
    """The database cannot be used; the text tells the host why."""


def migrations() -> list[str]:
    """Migration N takes the database from version N - 1 to N."""
    scripts = sorted(files("pulpbot.store").joinpath("migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        # Tasks share the connection, so without this one task would commit or roll back another's work.
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            connection = await aiosqlite.connect(path, isolation_level=None)
            try:
                await _prepare(connection, path)
            except BaseException:
                await connection.close()
                raise
        except (OSError, sqlite3.Error) as error:
            raise DatabaseError(f"Cannot use the database at {path}: {error}.") from error
        return cls(connection)

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._lock:
            # BEGIN is inside the try, since a cancellation during it would leave the transaction open.
            try:
                await self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._lock:
            yield self._connection


async def _prepare(connection: aiosqlite.Connection, path: Path) -> None:
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    scripts = migrations()
    if version > len(scripts):
        raise DatabaseError(f"The database at {path} is from a newer Pulpbot. Upgrade Pulpbot to open it.")
    await connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
    # So that what is erased is overwritten, not left in free pages.
    await connection.execute("PRAGMA secure_delete = ON")
    for number, script in enumerate(scripts[version:], version + 1):
        await connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")
