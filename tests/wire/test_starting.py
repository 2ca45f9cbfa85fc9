import asyncio
import re
import sqlite3
from contextlib import closing

import pytest
from discord.http import HTTPClient

from pulpbot.hosting.serve import _tidy_rate_limits_rarely
from pulpbot.store.schema import bring_up_to_date
from tests.wire.standin import Seat, StandIn, dm_channel, until


@pytest.fixture
async def discord(tmp_path):
    async with StandIn(tmp_path) as discord:
        yield discord


async def test_it_backs_off_through_an_outage_then_logs_in_and_syncs(discord):
    discord.fail("GET /users/@me", 503, times=2)
    bot = await discord.start()
    first, second = bot.log.splitlines()[:2]
    assert first.endswith(
        "Could not reach Discord (/api/v10/users/@me answered 503, code 0), so I will try again in 1 s."
    )
    assert second.endswith("again in 2 s.")
    [commands] = discord.rest.syncs
    assert {"roll", "gm", "last"} <= {command["name"] for command in commands}
    seat = Seat(7, discord.guilds[0])
    assert "**5**" in (await discord.slash(seat, "roll", dice="2+3d1")).text
    assert (await discord.autocomplete(seat, "rules", "topic")).body["choices"]


async def last_words(bot):
    assert await bot.exit_code() == 1
    [line] = bot.log.splitlines()
    return line


async def test_a_rejected_token_gets_one_sentence(discord):
    line = await last_words(await discord.launch(DISCORD_TOKEN="not.a.token"))
    assert line.startswith("Discord rejected DISCORD_TOKEN")
    assert "not.a.token" not in line


async def test_a_gateway_that_refuses_gets_one_sentence_and_one_try(discord):
    discord.gateway.refusal = 4011
    assert "PULPBOT_SHARD_COUNT" in await last_words(await discord.launch())
    assert discord.gateway.identifies == 1


async def test_a_bot_that_has_restarted_too_often_waits_rather_than_lose_its_token(discord):
    discord.rest.sessions_left = 10
    bot = await discord.launch()
    await until(lambda: "only 10 more connections today, so I will wait 360 s" in bot.log)
    assert (await bot.stop(), discord.gateway.identifies) == (0, 0)


async def test_sigterm_lets_commands_in_flight_commit_and_answer(discord):
    bot = await discord.start()
    gm, player = Seat(1, discord.guilds[0]), Seat(2, discord.guilds[0])
    await discord.slash(gm, "gm claim")
    posting = discord.fail("POST /channels/", gate=asyncio.Event())
    await discord.slash(gm, "roll", dice="d1+730")
    await until(lambda: posting.hits)
    with closing(sqlite3.connect(discord.db, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        waiting = discord.slash(player, "roll", dice="d1+41")
        # Events arrive in order, so by this answer the roll has begun.
        await discord.autocomplete(player, "rules", "topic")
        bot.signal()
        await until(lambda: discord.gateway.sessions[0].socket.closed)
        bot.signal()
        db.execute("ROLLBACK")
        await waiting
        posting.gate.set()
        assert await bot.exit_code() == 0
        assert db.execute("SELECT count(*) FROM log WHERE actor_id = 2").fetchone() == (1,)
    assert "**42**" in waiting.replies[-1].text
    assert any("**731**" in sent.text for sent in discord.posted(gm.channel))
    assert "ERROR" not in bot.log


async def test_dms_that_pile_up_go_as_one_in_order_even_after_sigterm(discord):
    bot = await discord.start()
    gm, player = Seat(1, discord.guilds[0]), Seat(2, discord.guilds[0])
    await discord.slash(gm, "gm claim")
    slow = discord.fail(f"POST /channels/{dm_channel(gm.user)}/", gate=asyncio.Event())
    # The GM is sent each new hero's secret contact ratings.
    for name in ("Dan", "Vera", "Bob"):
        await discord.slash(player, "character roll", name=name)
        await until(lambda: slow.hits)
    await discord.slash(player, "roll", dice="d6")
    bot.signal()
    await until(lambda: discord.gateway.sessions[0].socket.closed)
    slow.gate.set()
    assert await bot.exit_code() == 0
    dms = discord.posted(dm_channel(gm.user))[-2:]
    assert [re.findall("Dan|Vera|Bob", sent.text) for sent in dms] == [["Dan"], ["Vera", "Bob"]]


async def test_dms_that_discord_never_takes_are_held_at_sigterm(discord):
    bot = await discord.start()
    gm, player = Seat(1, discord.guilds[0]), Seat(2, discord.guilds[0])
    await discord.slash(gm, "gm claim")
    discord.fail(f"POST /channels/{dm_channel(player.user)}/", gate=asyncio.Event())
    for word in ("Gas", "Run"):
        await discord.slash(gm, "gm whisper", user=player, text=word)
    assert await bot.stop() == 0
    with closing(sqlite3.connect(discord.db)) as db:
        held = db.execute("SELECT json_extract(message, '$.card.text') FROM held_message ORDER BY id").fetchall()
    assert held == [("Gas",), ("Run",)]


async def test_sigterm_stops_it_while_a_shard_is_reconnecting(discord):
    bot = await discord.start()
    await discord.slash(Seat(1, discord.guilds[0]), "roll", dice="d6")
    discord.gateway.stalls = True
    await discord.gateway.drop()
    await until(lambda: discord.gateway.stalled)
    assert await bot.stop() == 0


async def test_the_gateways_address_is_asked_for_again_after_an_outage_but_not_after_a_refusal(discord):
    discord.fail("GET /gateway/bot", 503, times=1)
    assert "/gateway/bot answered 503, code 0), so I will try again in 1 s." in (await discord.start()).log
    discord.fail("GET /gateway/bot", 403)
    assert "/gateway/bot answered 403" in await last_words(await discord.launch())


async def test_games_of_a_server_that_never_had_the_bot_start_their_30_days(discord):
    bring_up_to_date(discord.db)
    with closing(sqlite3.connect(discord.db, isolation_level=None)) as db:
        for guild in (0, 1 << 41, discord.guilds[0]):
            db.execute("INSERT INTO game (guild_id, channel_id, header) VALUES (?, 0, '{}')", (guild,))
        await discord.start()
        servers = await until(lambda: dict(db.execute("SELECT guild_id, removed_at IS NOT NULL FROM server")))
    assert servers == {1 << 41: True, discord.guilds[0]: False}


async def test_discord_py_still_tidies_rate_limits_through_the_private_name_that_we_slow_down():
    http, tidyings = HTTPClient(asyncio.get_running_loop()), []
    http._try_clear_expired_ratelimits = lambda: tidyings.append(1)
    _tidy_rate_limits_rarely(http)
    for channel in "abc":
        http.get_ratelimit(channel)
    assert tidyings == [1]
