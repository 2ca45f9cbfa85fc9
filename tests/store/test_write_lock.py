"""No write or checkpoint of one process can overlap another's."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from pulpbot.core.state import Header
from pulpbot.store import database as database_module
from pulpbot.store import games
from pulpbot.store.database import Database


@pytest.fixture
async def pair(tmp_path):
    """Two that share a file, one of them through a link."""
    (tmp_path / "link.db").symlink_to(tmp_path / "game.db")
    opened = [await Database.open(tmp_path / name) for name in ("game.db", "link.db")]
    yield opened
    for database in opened:
        await database.close()


async def add(database, guild_id):
    async with database.transaction() as db:
        await games.create(db, guild_id, games.SERVER_WIDE, Header())


async def test_nobody_writes_or_checkpoints_until_a_commit_and_its_checkpoint_have_returned(pair, monkeypatch):
    monkeypatch.setattr(database_module, "SECONDS_TO_WAIT_FOR_A_LOCK", 0.05)
    (first, second), committed, finish = pair, asyncio.Event(), asyncio.Event()
    commit = first._writer.commit

    async def commit_with_a_slow_checkpoint():
        """SQLite has let go of its own write lock by now."""
        await commit()
        committed.set()
        await finish.wait()

    monkeypatch.setattr(first._writer, "commit", commit_with_a_slow_checkpoint)
    adding = asyncio.create_task(add(first, 1))
    await committed.wait()
    outcomes = await asyncio.gather(add(second, 2), second.empty_journal(), return_exceptions=True)
    finish.set()
    await adding
    assert [str(outcome) for outcome in outcomes] == ["database is locked"] * 2
    await add(second, 2)


async def test_both_get_their_turns_and_commits_are_flushed(pair, tmp_path):
    async def play(number):
        for guild_id in range(100 * number + 1, 100 * number + 41):
            await add(pair[number], guild_id)
        await pair[number].empty_journal()

    await asyncio.gather(play(0), play(1))
    with closing(sqlite3.connect(tmp_path / "game.db")) as db:
        assert db.execute("SELECT count(*) FROM game").fetchone() == (80,)
    async with pair[0].transaction() as db:
        assert await db.execute_fetchall("PRAGMA fullfsync") == [(1,)]
