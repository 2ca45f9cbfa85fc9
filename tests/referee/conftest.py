from datetime import UTC, datetime

import pytest

from pulpbot.dice.source import DiceCup
from pulpbot.referee.referee import Referee
from pulpbot.store.database import Database
from pulpbot.table.seats import ClaimChair
from tests.referee.asking import GM


@pytest.fixture
async def referee(tmp_path):
    database = await Database.open(tmp_path / "game.db")
    referee = Referee(database, DiceCup(), lambda: datetime.now(UTC))
    await referee.run(GM, ClaimChair())
    yield referee
    await database.close()
