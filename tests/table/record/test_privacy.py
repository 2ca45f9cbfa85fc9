import json
import sqlite3
import zlib
from contextlib import closing

import pytest

from pulpbot.store import users
from tests.play import hero
from tests.table.record.files import NIGHT, fetched

ERASE = "{0}> /privacy\n{0}> click Erase my data\n{0}> click Erase everything"
DAY = 24 * 3600


def everything(game):
    with closing(sqlite3.connect(game.db)) as connection:
        entries = [zlib.decompress(packed).decode() for (packed,) in connection.execute("SELECT entry FROM log")]
        return "\n".join([*connection.iterdump(), *entries])


async def test_a_user_gets_their_data_from_every_game(game):
    await game.play(f"{NIGHT}admin in #new> /game new\n{hero('p1 in #new', 'Bob')}p1> /macro save name:jab dice:1d4")
    text = await fetched(game, "p1 in dm> /privacy\np1> click Get my data")
    games = json.loads(text)["games"]
    assert [[sheet["name"] for sheet in each["characters"]] for each in games] == [["Dan"], ["Bob"], []]
    assert games[2]["macros"] == {"jab": "1d4"}
    assert "cigar smoke" in text
    assert not any(other in text for other in ("rating", "harbour master", "climb the crane"))


async def test_erasing_leaves_nothing_of_a_player_and_the_game_plays_on(game):
    await game.play(f"{NIGHT}dms p1 closed\ngm> /gm whisper user:p1 text:Run\np1> /macro save name:jab dice:1d4")
    await game.play(f"p1> /tnt light fuse:30\n{hero('p2', 'Vera')}{ERASE.format('p1')}")
    kept = everything(game)
    assert not any(trace in kept for trace in (str(game.table.user_id("p1")), '"p1"', "cigar smoke", "jab"))
    listed = (await game.play("gm> /time pass 1 min\ngm> /gm screen\np2> /character list")).seen_by("p2")
    assert "Vera" in listed
    assert "Dan" not in listed
    assert "climb the crane" in await fetched(game, "p2> /log export")


async def test_undo_survives_an_erasure_and_brings_nothing_of_theirs_back(game):
    await game.play(f"gm> /gm claim\n{hero('p2', 'Vera')}")
    before = game.state()
    await game.play(
        f"gm> /npc add name:Thug\n{hero()}gm> /hazard damage target:Dan, Thug amount:3\n"
        f"gm> /gm set who:Dan field:money value:5\np1> /roll d6 label:My own words\n{ERASE.format('p1')}"
    )
    hurt = game.state()
    assert "Undone" in (await game.play("gm> /undo\ngm> click Undo it")).seen_by("gm")
    assert before != game.state() != hurt
    await game.play("gm> /undo")
    assert game.state() == before
    assert not any(trace in everything(game) for trace in (str(game.table.user_id("p1")), "My own words"))


async def test_an_erasure_that_is_cut_short_is_finished_at_the_next_start(game, monkeypatch):
    monkeypatch.setattr(users, "ENTRIES_IN_A_SLICE", 2)
    await game.play(NIGHT)
    fault = "CREATE TRIGGER fault AFTER DELETE ON log WHEN old.id < 6 BEGIN SELECT abs(-9223372036854775807 - 1); END"
    game.rows(fault)
    assert "still to be erased" in (await game.play(ERASE.format("p1"))).seen_by("p1")
    assert str(game.table.user_id("p1")) in everything(game)
    assert "being erased" in (await game.play("gm> /undo\n" * 20)).gm
    game.rows("DROP TRIGGER fault")
    await game.play("restart")
    assert str(game.table.user_id("p1")) not in everything(game)


async def test_someone_who_was_only_whispered_to_is_found(game):
    await game.play(f"gm> /gm claim\ngm> /gm whisper user:p3 text:Run\n{ERASE.format('p3 in dm')}")
    assert str(game.table.user_id("p3")) not in everything(game)


async def test_a_sole_gm_keeps_the_chair_until_it_is_handed_over(game):
    assert "only GM of 1 game" in (await game.play(NIGHT + ERASE.format("gm"))).gm
    assert "This game's GM is" in await game.refused("p1> /gm claim")
    await game.play(f"gm> /gm add p3\n{ERASE.format('gm')}")
    assert str(game.table.user_id("gm")) not in everything(game)
    assert "harbour master" in await fetched(game, "p3> /log export secrets:true")


class Server:
    """What Discord does to the practice table's server."""

    def __init__(self, game):
        self.game = game
        self.env = game.table.server._env

    async def tell_bot(self, **fields):
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.game.table.guild_id), **fields})
        await self.env.settle()

    async def games_after(self, days):
        await self.env.advance_time(days * DAY)
        return len(self.game.rows("SELECT * FROM game"))


@pytest.fixture
async def server(game):
    await game.play(hero())
    return Server(game)


async def test_games_are_erased_30_days_after_removal(server):
    await server.tell_bot()
    assert await server.games_after(29.9) == 1
    assert await server.games_after(0.7) == 0
    assert server.game.rows("SELECT * FROM log") == server.game.rows("SELECT * FROM server") == []


async def test_an_outage_is_not_a_removal(server):
    await server.tell_bot(unavailable=True)
    assert await server.games_after(31) == 1


async def test_coming_back_stops_the_clock(server):
    await server.tell_bot()
    await server.games_after(20)
    await server.game.play("restart")
    assert await server.games_after(11) == 1


async def test_a_removal_while_offline_is_noticed(server):
    del server.env.backend.guilds[server.game.table.guild_id]
    await server.game.play("restart")
    assert await server.games_after(29.9) == 1
    assert await server.games_after(0.7) == 0


async def test_another_bots_servers_are_left_alone(server):
    with closing(sqlite3.connect(server.game.db)) as connection, connection:
        connection.execute("UPDATE server SET bot_id = 1")
    await server.tell_bot()
    assert await server.games_after(31) == 1
