import pytest

from pulpbot.practice.table import open_table
from tests.practice.toy_bot import ToyBot


@pytest.fixture
async def toy():
    async with open_table(ToyBot, seed=1) as table:
        yield table
