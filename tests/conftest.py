import pytest

from tests.play import open_game


@pytest.fixture
async def game(tmp_path):
    """The real bot on a simulated Discord, with seeded dice and an empty database."""
    async with open_game(tmp_path / "game.db") as opened:
        yield opened
