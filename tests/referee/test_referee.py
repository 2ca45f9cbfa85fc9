import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from pulpbot.core.turn import Caller
from pulpbot.dice.source import DiceCup
from pulpbot.referee import rate_limits as rate_limits
from pulpbot.referee.referee import Referee
from pulpbot.referee.requests import Press
from pulpbot.referee.undo import Undo
from pulpbot.store import controls, log
from pulpbot.store.database import Database
from pulpbot.table.record.reading import ExportLog
from pulpbot.table.rolls import Roll, SecretRoll
from pulpbot.table.roster import ShowSheetAsPicture
from pulpbot.world.clock import PassTime
from tests.referee.asking import GM, clock, said


class FailHalfway(PassTime):
    def resolve(self, turn):
        super().resolve(turn)
        raise ZeroDivisionError


async def test_fifty_simultaneous_changes_all_land_and_all_undo(referee):
    await asyncio.gather(*(referee.run(GM, PassTime(amount=f"{seconds}s")) for seconds in range(1, 51)))
    assert await clock(referee) == 1275
    await asyncio.gather(*(referee.run(GM, Undo()) for _ in range(50)))
    assert await clock(referee) == 0


async def test_a_failure_takes_none_of_its_neighbours_with_it(referee):
    actions = [PassTime(amount="1s"), FailHalfway(amount="1h"), PassTime(amount="never")] * 10
    results = await asyncio.gather(*(referee.run(GM, action) for action in actions), return_exceptions=True)
    assert sum(isinstance(result, ZeroDivisionError) for result in results) == 10
    assert await clock(referee) == 10


async def test_a_button_for_one_use_works_once_when_pressed_together(referee):
    [secret] = (await referee.run(GM, SecretRoll(notation="d6"))).messages
    outcomes = await asyncio.gather(*(referee.run(GM, Press(secret.controls[0].token)) for _ in range(5)))
    assert [outcome.messages[0].audience.kind for outcome in outcomes] == ["table"] + ["asker"] * 4


async def test_another_server_is_another_game(referee):
    elsewhere = Caller(user_id=1, guild_id=2, channel_id=6, home_channel_id=6)
    await referee.run(GM, PassTime(amount="9s"))
    assert await clock(referee, elsewhere) == 0
    assert not (await referee.look(elsewhere)).is_gm


async def test_two_referees_that_share_a_file_lose_nothing(referee, tmp_path):
    database = await Database.open(tmp_path / "game.db")
    other = Referee(database, DiceCup(), lambda: datetime.now(UTC))
    try:
        await asyncio.gather(*(one.run(GM, PassTime(amount="1s")) for one in [referee, other] * 10))
        assert await clock(referee) == await clock(other) == 20
    finally:
        await database.close()


async def test_a_flood_in_one_server_does_not_keep_another_waiting(referee):
    flood = [asyncio.create_task(referee.run(replace(GM, user_id=n), Roll(notation="d6"))) for n in range(100)]
    await asyncio.create_task(referee.run(replace(GM, guild_id=2), Roll(notation="d6")))
    assert sum(roll.done() for roll in flood) <= rate_limits.COMMANDS_IN_A_COMMIT
    await asyncio.gather(*flood)


async def test_a_user_past_the_rate_waits_out_their_minute_and_nobody_else_does(referee, monkeypatch):
    monkeypatch.setattr(rate_limits, "COMMANDS_A_MINUTE", 3)
    seconds = 0
    referee.rate_limits = rate_limits.RateLimits(lambda: seconds)
    for _ in range(3):
        await referee.run(GM, PassTime(amount="1s"))
    seconds = 45
    refusal = await said(referee, GM, PassTime(amount="1s"))
    assert refusal == "That is more than 3 commands in a minute. Try again in 15 seconds."
    assert "d6" in await said(referee, replace(GM, user_id=2), Roll(notation="d6"))
    seconds = 60
    await referee.run(GM, PassTime(amount="1s"))
    assert await clock(referee) == 4


async def test_exports_have_a_lower_rate_that_leaves_play_alone(referee):
    referee.rate_limits = rate_limits.RateLimits(lambda: 0)
    for _ in range(rate_limits.SLOW_COMMANDS_A_MINUTE):
        assert "Here is the log" in await said(referee, GM, ExportLog())
    assert "Try again in 60 seconds" in await said(referee, GM, ExportLog())
    assert "d6" in await said(referee, GM, Roll(notation="d6"))


async def test_pictures_have_a_rate_of_their_own(referee):
    referee.rate_limits = rate_limits.RateLimits(lambda: 0)
    for _ in range(rate_limits.PICTURES_A_MINUTE):
        assert "in a minute" not in await said(referee, GM, ShowSheetAsPicture())
    assert "more than 30 pictures in a minute" in await said(referee, GM, ShowSheetAsPicture())
    assert "Here is the log" in await said(referee, GM, ExportLog())


async def test_the_practice_table_has_no_rate(game, monkeypatch):
    monkeypatch.setattr(rate_limits._Allowance, "use", lambda *_: pytest.fail("a command was counted"))
    assert "d6" in (await game.play("p1> /roll d6")).public


async def test_only_a_games_own_oldest_buttons_make_way(referee, monkeypatch):
    monkeypatch.setattr(controls, "MOST_CONTROLS", 3)
    callers = [replace(GM, guild_id=2), *[GM] * 4]
    rolls = [await referee.run(caller, Roll(notation="d6")) for caller in callers]
    elsewhere, oldest, next_oldest, *_ = (Press(roll.messages[0].controls[0].token) for roll in rolls)
    assert "too old" in await said(referee, GM, oldest)
    assert "d6" in await said(referee, GM, next_oldest)
    assert "d6" in await said(referee, callers[0], elsewhere)


async def test_a_full_log_stops_play_but_not_export_or_undo(referee, monkeypatch, tmp_path):
    monkeypatch.setattr(log, "MOST_ENTRIES", 2)
    await referee.run(GM, PassTime(amount="1s"))
    assert "log is full" in await said(referee, GM, PassTime(amount="1s"))
    assert await clock(referee) == 1
    assert "Here is the log" in await said(referee, GM, ExportLog())
    await referee.run(GM, Undo())
    assert await clock(referee) == 0
    with closing(sqlite3.connect(tmp_path / "game.db", isolation_level=None)) as db:
        db.execute("DELETE FROM log")
    assert "d6" in await said(referee, GM, Roll(notation="d6"))
