import asyncio
from datetime import UTC, datetime

import pytest

from pulpbot.dice.source import DiceCup
from pulpbot.game.clock import PassTime, now
from pulpbot.game.rolls import SecretRoll
from pulpbot.game.seats import ClaimChair
from pulpbot.game.turn import Caller
from pulpbot.referee.referee import Press, Referee
from pulpbot.referee.undo import Undo
from pulpbot.store.database import Database

GM = Caller(user_id=1, guild_id=1, channel_id=5, home_channel_id=5)


class FailHalfway(PassTime):
    def resolve(self, turn):
        super().resolve(turn)
        raise ZeroDivisionError


@pytest.fixture
async def referee(tmp_path):
    database = await Database.open(tmp_path / "game.db")
    referee = Referee(database, DiceCup(), lambda: datetime.now(UTC))
    await referee.run(GM, ClaimChair())
    yield referee
    await database.close()


async def clock(referee, caller=GM):
    return now((await referee.look(caller)).game)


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
