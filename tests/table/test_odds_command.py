import asyncio
import threading

from pulpbot.table.odds import work_out_odds
from pulpbot_cogs.table import odds
from tests.play import SCRIPTS, hero


async def test_the_tour(game):
    replies = await game.play((SCRIPTS / "odds.txt").read_text())
    assert "**41.67%** for 2d6 ≥ 8" in replies.public
    assert "**Sword cane**\n1d6 (4) + 1 = **5**" in replies.public
    assert "to drop Thug" in replies.gm
    assert "32 rolls of a d6" in replies.seen_by("p3")


async def test_odds_are_private_and_change_nothing(game):
    assert "min 3 · max 18 · mean 10.5" in await game.refused("p1> /odds 3D6")


async def test_odds_take_saved_rolls_and_sheet_names(game):
    await game.play(hero() + "p1> /macro save name:dodge dice:d100<=agility-10")
    assert "**60%** for d100 ≤ agility 70 - 10" in await game.refused("p1> /odds dodge")


async def test_refusals_name_the_cause(game):
    assert "too many possibilities" in await game.refused("p1> /odds 1000d1000000")
    assert "divides by zero" in await game.refused("p1> /odds 12/(d6-1)")
    assert "closing bracket" in await game.refused("p1 in dm> /odds (2d6")


async def test_slow_counting_holds_neither_the_event_loop_nor_the_database(game, monkeypatch):
    loop = asyncio.get_running_loop()

    async def write_lock_is_free():
        return game.rows("BEGIN IMMEDIATE") == []

    def slowly(*arguments):
        assert threading.current_thread() is not threading.main_thread()
        assert asyncio.run_coroutine_threadsafe(write_lock_is_free(), loop).result(timeout=10)
        return work_out_odds(*arguments)

    monkeypatch.setattr(odds, "work_out_odds", slowly)
    monkeypatch.setattr(odds, "PATIENCE", 0)
    [reply] = await game.play("p1> /odds 2d6")
    assert (reply.via, reply.buttons) == ("ephemeral", ["Show the table"])
    assert "mean 7" in reply.text
