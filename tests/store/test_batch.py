import asyncio
import sqlite3
from contextlib import closing

import pytest

from pulpbot.store import database as database_module
from pulpbot.store.database import Database
from pulpbot.words.refusal import Refusal
from tests.wire.standin import until

ADD_GAME = "INSERT INTO game (guild_id, channel_id, header) VALUES (?, 0, ?)"


@pytest.fixture
async def database(tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "SECONDS_TO_WAIT_FOR_A_LOCK", 0.05)
    opened = await Database.open(tmp_path / "game.db")
    yield opened
    await opened.close()


@pytest.fixture
def outside(database, tmp_path):
    """Another process's view."""
    with closing(sqlite3.connect(tmp_path / "game.db", isolation_level=None)) as connection:
        yield connection


def servers(connection):
    return [guild for (guild,) in connection.execute("SELECT guild_id FROM game ORDER BY 1")]


async def add(database, guild, header="{}", error=None):
    async with database.transaction() as db:
        await db.inline.execute(ADD_GAME, (guild, header))
        if error:
            raise error


async def together(*commands):
    return [type(result) for result in await asyncio.gather(*commands, return_exceptions=True)]


async def statements_of(database):
    statements = []
    async with database.transaction() as db:
        await db.set_trace_callback(statements.append)
    statements.clear()
    return statements


async def test_waiting_commands_share_a_commit_that_comes_before_any_reply(database, outside):
    async def add_and_look(guild):
        await add(database, guild)
        return servers(outside)

    statements = await statements_of(database)
    assert await asyncio.gather(*map(add_and_look, range(20))) == [list(range(20))] * 20
    assert statements.count("COMMIT") == 1


async def test_a_refusal_or_crash_takes_back_only_its_own_writes(database, outside):
    errors = [None, Refusal("no"), None, KeyError(), None]
    results = await together(*(add(database, guild, error=error) for guild, error in enumerate(errors)))
    assert results == [type(error) for error in errors]
    assert servers(outside) == [0, 2, 4]


@pytest.mark.parametrize("cancelled", [0, 1, 2])
async def test_cancelling_a_waiting_command_strands_no_other(database, outside, cancelled):
    commands = [asyncio.create_task(add(database, guild)) for guild in range(3)]
    await asyncio.sleep(0)
    commands[cancelled].cancel()
    await together(*commands)
    assert servers(outside) == [guild for guild in range(3) if guild != cancelled]


async def test_a_locked_database_fails_all_who_wait_and_runs_none(database, outside):
    statements = await statements_of(database)
    outside.execute("BEGIN IMMEDIATE")
    assert await together(*(add(database, guild) for guild in range(10))) == [sqlite3.OperationalError] * 10
    assert set(statements) == {"BEGIN IMMEDIATE"}
    outside.execute("ROLLBACK")
    await add(database, 99)
    assert servers(outside) == [99]


async def test_a_lock_that_is_let_go_in_time_fails_nobody(database, outside, monkeypatch):
    monkeypatch.setattr(database_module, "SECONDS_TO_WAIT_FOR_A_LOCK", 30)
    statements = await statements_of(database)
    outside.execute("BEGIN IMMEDIATE")
    waiting = asyncio.create_task(add(database, 1))
    await until(lambda: len(statements) > 1)
    outside.execute("ROLLBACK")
    await waiting
    assert servers(outside) == [1]


async def test_a_write_that_loses_the_transaction_fails_every_command_in_it(database, outside):
    outside.execute(
        "CREATE TRIGGER fault AFTER INSERT ON game WHEN new.guild_id = 2 BEGIN SELECT raise(ROLLBACK, ''); END"
    )
    assert await together(*(add(database, guild) for guild in range(5))) == [sqlite3.IntegrityError] * 5
    await add(database, 99)
    assert servers(outside) == [99]


async def test_on_a_full_disk_only_what_was_saved_is_answered(database, outside):
    async with database.transaction() as db:
        await db.execute_fetchall("PRAGMA max_page_count = 1")
    results = await together(add(database, 0), add(database, 1, header="x" * 10**6), add(database, 2))
    assert results[1] is sqlite3.OperationalError
    assert servers(outside) == [guild for guild, result in enumerate(results) if result is type(None)]


async def test_a_failed_commit_fails_every_command_even_one_that_was_refused(database, outside):
    async def spoil():
        async with database.transaction() as db:
            await db.execute("PRAGMA defer_foreign_keys = ON")
            await db.execute("INSERT INTO tracker (game_id) VALUES (404)")

    results = await together(add(database, 0), add(database, 1, error=Refusal("no")), spoil())
    assert results == [sqlite3.IntegrityError] * 3
    await add(database, 99)
    assert servers(outside) == [99]


async def test_reading_neither_waits_for_a_transaction_nor_sees_it(database):
    async with database.transaction() as db:
        await db.execute(ADD_GAME, (1, "{}"))
        async with database.reading() as reader:
            assert await reader.execute_fetchall("SELECT * FROM game") == []


async def test_closing_leaves_no_journal_though_a_result_is_still_held(tmp_path):
    database = await Database.open(tmp_path / "game.db")
    async with database.transaction() as db:
        results = [await db.execute(ADD_GAME, (1, "{}")), await db.executemany(ADD_GAME, [(2, "{}")])]
    await database.close()
    assert {path.name for path in tmp_path.iterdir()} == {"game.db", "game.db-lock"}, results


async def test_closing_lets_waiting_commands_finish(database, outside):
    await asyncio.gather(add(database, 1), add(database, 2), database.close())
    assert servers(outside) == [1, 2]
