"""Exports, imports and erasures, while other commands are played."""

import asyncio
import io
import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from pulpbot.core.messages import Card
from pulpbot.referee.requests import Press
from pulpbot.referee.undo import Undo
from pulpbot.store import games, staging, trackers, walking
from pulpbot.store.database import Database
from pulpbot.table.record.reading import ExportLog
from pulpbot.table.record.transfer import AskToDeleteGame, ExportGame, ImportGame
from pulpbot.table.rolls import Roll
from pulpbot.table.seats import ClaimChair
from pulpbot.table.whispers import Whisper
from pulpbot.world.clock import PassTime
from tests.referee.asking import GM, clock, said


async def export_during(referee, monkeypatch, meanwhile):
    """Its reply, with something else played while it waits for Discord at its first entry."""
    monkeypatch.setattr(walking, "_ROWS_IN_A_PAGE", 1)
    waiting = [meanwhile]

    async def is_open(channel_id):
        for seat, request in waiting.pop() if waiting else ():
            await referee.run(seat, request)
        return True

    [reply] = (await referee.run(replace(GM, is_open=is_open), ExportGame())).messages
    return reply


async def test_play_goes_on_while_an_export_writes_its_own_moment(referee, monkeypatch):
    await referee.run(GM, PassTime(amount="1s"))
    reply = await export_during(referee, monkeypatch, [(GM, Undo()), (GM, PassTime(amount="5s"))])
    file = json.loads(reply.files[0].content())
    assert [entry["undone"] for entry in file["log"]] == [False, False]
    assert (file["entities"][0]["data"]["now"], await clock(referee)) == (1, 5)


async def test_an_export_is_never_handed_over_short(referee, monkeypatch):
    await referee.run(GM, PassTime(amount="1s"))
    delete, _ = await delete_and_cancel(referee)
    reply = await export_during(referee, monkeypatch, [(GM, delete)])
    assert ("was erased while" in reply.card.text, reply.files) == (True, ())


async def rolls_elsewhere_during(referee, request):
    job, rolls = asyncio.create_task(referee.run(GM, request)), 0
    while not job.done():
        await referee.run(replace(GM, guild_id=2), Roll(notation="d6"))
        rolls += 1
    return rolls, job.result()


@pytest.fixture
async def saved_game(referee, monkeypatch):
    """Twenty slices of log."""
    monkeypatch.setattr(staging, "ROWS_IN_A_SLICE", 2)
    await asyncio.gather(*(referee.run(GM, PassTime(amount="1s")) for _ in range(39)))
    [export] = (await referee.run(GM, ExportGame())).messages
    return io.BytesIO(export.files[0].content())


def log_lengths(tmp_path):
    with closing(sqlite3.connect(tmp_path / "game.db")) as db:
        return dict(db.execute("SELECT guild_id, count(*) FROM log JOIN game ON game.id = game_id GROUP BY 1"))


async def test_other_servers_play_between_the_slices_of_an_import_and_a_deletion(referee, saved_game, tmp_path):
    await referee.run(GM, PassTime(amount="1h"))
    rolls, asked = await rolls_elsewhere_during(referee, ImportGame(file=saved_game))
    assert rolls >= 10
    assert await clock(referee) == 3639
    rolls, _ = await rolls_elsewhere_during(referee, Press(asked.messages[0].controls[0].token))
    assert rolls >= 10
    assert await clock(referee) == 39
    assert log_lengths(tmp_path).keys() == {1, 2}
    assert (await referee.look(replace(GM, guild_id=None))).is_gm


async def test_a_deletion_cut_short_shows_nothing_and_the_next_sweep_finishes_it(referee, saved_game, tmp_path):
    [asked] = (await referee.run(GM, AskToDeleteGame())).messages
    deleting = asyncio.create_task(referee.run(GM, Press(asked.controls[0].token)))
    while games.DISCARDED not in log_lengths(tmp_path):
        await referee.run(replace(GM, guild_id=2), Roll(notation="d6"))
    deleting.cancel()
    await asyncio.wait([deleting])
    assert log_lengths(tmp_path)[games.DISCARDED] > 0
    assert not (await referee.look(GM)).has_gm
    assert "no longer here" in await said(referee, GM, Press(asked.controls[1].token))
    with closing(sqlite3.connect(tmp_path / "game.db")) as db:
        assert db.execute("SELECT * FROM gm_seat").fetchall() == []
    database = await Database.open(tmp_path / "game.db")
    async with database.reading() as db:
        left = await staging.discarded(db)
    assert await staging.erase(database, left)
    await database.close()
    assert log_lengths(tmp_path).keys() == {2}


async def delete_and_cancel(referee, gm=GM):
    return [Press(button.token) for button in (await referee.run(gm, AskToDeleteGame())).messages[0].controls]


async def test_nobody_waits_for_another_servers_deletion(referee, saved_game, tmp_path):
    await referee.run(other := replace(GM, guild_id=2), ClaimChair())
    (delete, _), (_, cancel) = await delete_and_cancel(referee), await delete_and_cancel(referee, other)
    deleting = asyncio.create_task(referee.run(GM, delete))
    await asyncio.create_task(referee.run(other, cancel))
    assert log_lengths(tmp_path)[games.DISCARDED] > 0
    await deleting


async def test_an_erasure_that_a_failed_write_cuts_short_says_so(referee, saved_game, tmp_path):
    delete, _ = await delete_and_cancel(referee)
    with closing(sqlite3.connect(tmp_path / "game.db")) as db, db:
        db.execute("CREATE TRIGGER fault AFTER DELETE ON log BEGIN SELECT abs(-9223372036854775807 - 1); END")
    assert "within 12 hours" in (await referee.run(GM, delete)).messages[-1].card.text
    assert not (await referee.look(GM)).has_gm


async def test_a_deleted_game_is_in_no_file(referee, tmp_path):
    def files_that_tell():
        return [path for path in tmp_path.glob("game.db*") if packed in path.read_bytes()]

    await referee.run(GM, Whisper(user_id=3, is_bot=False, text="The butler did it"))
    with closing(sqlite3.connect(tmp_path / "game.db")) as db:
        [(packed,)] = db.execute("SELECT entry FROM log ORDER BY id DESC LIMIT 1")
    assert files_that_tell()
    await referee.run(GM, (await delete_and_cancel(referee))[0])
    assert not files_that_tell()


async def test_an_export_that_waited_through_a_deletion_is_refused(referee):
    delete, _ = await delete_and_cancel(referee)
    async with referee._database.reading_at_length():
        export = asyncio.create_task(said(referee, GM, ExportLog()))
        await asyncio.create_task(referee.run(GM, delete))
    assert "replaced or deleted" in await export


async def test_an_import_by_dm_stays_with_its_game_while_the_gm_plays_another(referee, saved_game):
    importing = asyncio.create_task(said(referee, replace(GM, guild_id=None), ImportGame(file=saved_game)))
    await asyncio.create_task(referee.run(replace(GM, guild_id=2), ClaimChair()))
    assert "40 log entries" in await importing


async def test_an_import_closes_the_old_tracker(referee):
    [export] = (await referee.run(GM, ExportGame())).messages
    async with referee._database.transaction() as db:
        await trackers.update(db, 1, Card(text="The old fight"))
    outcome = await referee.run(GM, ImportGame(file=io.BytesIO(export.files[0].content())))
    async with referee.tracker(outcome.game_id) as tracker:
        assert (outcome.tracker_changed, tracker.card) == (True, None)
