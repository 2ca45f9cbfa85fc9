import asyncio
import sqlite3
from contextlib import closing

import pytest

from pulpbot.core.state import Header
from pulpbot.store import games
from pulpbot.store.database import Database
from pulpbot.store.errors import DatabaseError
from pulpbot.store.schema import migrations


def pragma(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(f"PRAGMA {statement}").fetchone()


async def test_a_new_database_is_migrated_and_opens_again(tmp_path):
    path = tmp_path / "new folder" / "game.db"
    for _ in range(2):
        await (await Database.open(path)).close()
    assert (pragma(path, "user_version"), pragma(path, "journal_mode")) == ((len(migrations()),), ("wal",))


async def test_a_newer_database_or_another_file_is_left_alone(tmp_path):
    newer, notes = tmp_path / "newer.db", tmp_path / "notes.txt"
    pragma(newer, "user_version = 999")
    notes.write_text("not a database " * 20)
    for path, why in [(newer, "newer Pulpbot"), (notes, "not a database")]:
        before = path.read_bytes()
        with pytest.raises(DatabaseError, match=why):
            await Database.open(path)
        assert path.read_bytes() == before


async def test_a_cancelled_transaction_leaves_nothing_behind(tmp_path):
    database, written = await Database.open(tmp_path / "game.db"), asyncio.Event()

    async def stall():
        async with database.transaction() as db:
            await games.create(db, 1, games.SERVER_WIDE, Header())
            written.set()
            await asyncio.Event().wait()

    try:
        task = asyncio.create_task(stall())
        await written.wait()
        task.cancel()
        async with database.transaction() as db:
            assert await games.in_channel(db, 1, 5) is None
    finally:
        await database.close()
