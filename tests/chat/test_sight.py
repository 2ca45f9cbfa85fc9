"""Who can read a channel, asked through real interactions on the simulated Discord."""

import discord
import pytest

from pulpbot.chat.client import caller_of
from pulpbot.practice.script import SEATS
from pulpbot.practice.table import ScriptError
from tests.play import open_game


async def readers(game, channel_id, asking_in="#table"):
    bot, able = game.table.bot, set()

    async def look(interaction):
        if await caller_of(interaction).can_see(channel_id):
            able.add(interaction.user.name)

    bot.add_listener(look, "on_interaction")
    await game.play("\n".join(f"{seat} in {asking_in}> /roll d6" for seat in SEATS))
    bot.remove_listener(look, "on_interaction")
    return able


def forget_the_server(game):
    """As in the process that gets DMs, when another runs the server's shard."""
    game.table.bot._connection._guilds.clear()


@pytest.mark.parametrize("asking", ["#table", "dm", "dm, on another shard"])
async def test_only_those_who_can_read_a_place_see_it(game, asking):
    await game.play("private #cellar p1 gm\nprivate #docks/plot P2, gm\nprivate #cellar/safe p1 p3")
    expected = {
        "#docks": set(SEATS),
        "#docks/pier": set(SEATS),
        "#docks/plot": {"p2", "gm"},
        "#cellar": {"p1", "gm"},
        "#cellar/stairs": {"p1", "gm"},
        "#cellar/safe": {"p1"},
    }
    ids = {name: game.table.channel_id(name) for name in expected}
    if "shard" in asking:
        forget_the_server(game)
    assert {name: await readers(game, ids[name], asking.split(",")[0]) for name in ids} == expected


async def test_archived_threads_moderators_and_those_denied_history(game):
    await game.play("private #docks/plot p2")
    backend, docks = game.table.server._backend, game.table.channel_id("docks")
    plot, pier = game.table.channel_id("docks/plot"), game.table.channel_id("docks/pier")
    channel = game.table.bot.get_channel(docks)
    for seat, change in (("p3", {"manage_threads": True}), ("p1", {"read_message_history": False})):
        await channel.set_permissions(await channel.guild.fetch_member(game.table.user_id(seat)), **change)
    for thread in (plot, pier):
        backend.edit_channel(thread, {}, thread_metadata={"archived": True})
        assert game.table.bot.get_channel(thread) is None
    assert await readers(game, plot) == {"p2", "p3"}
    assert await readers(game, pier) == await readers(game, docks, "#docks") == set(SEATS) - {"p1"}


async def test_nobody_sees_what_is_deleted_unknown_or_anothers_dm(game):
    docks = game.table.channel_id("docks")
    await game.table.bot.get_channel(docks).delete()
    dm = await game.table.bot.create_dm(discord.Object(game.table.user_id("gm")))
    assert [await readers(game, place) for place in (docks, 404, dm.id)] == [set()] * 3
    assert await readers(game, dm.id, "dm") == {"gm"}


async def test_a_private_channel_keeps_others_out_and_stays_private_between_runs(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        await game.play("private #cellar p2\nprivate #cellar p1 gm\nprivate #docks/plot p3")
    async with open_game(tmp_path / "game.db") as game:
        rolls = await game.play("p1 in #cellar> /roll d6\np3 in #docks/plot> /roll d6")
        assert [roll.seen_by for roll in rolls] == [["gm", "p1"], ["p3"]]
        for line in ("p2 in #cellar> /roll d6", "private #cellar", "private cellar p1", "private #cellar p9"):
            with pytest.raises(ScriptError):
                await game.play(line)
        with pytest.raises(ScriptError, match="already a public thread"):
            await game.play("p1 in #docks/pier> /roll d6\nprivate #docks/pier p1")


@pytest.mark.parametrize("on_another_shard", [False, True])
async def test_which_places_are_open_to_all_and_which_are_gone(game, on_another_shard):
    await game.play("private #cellar p1\nprivate #docks/plot p2")
    names = ("#docks", "#docks/pier", "#docks/plot", "#cellar", "#cellar/stairs", "#bar", "#gone", "#closed")
    ids, bot, found = {name: game.table.channel_id(name) for name in names}, game.table.bot, {}
    bar = bot.get_channel(ids["#bar"])
    await bar.set_permissions(await bar.guild.fetch_member(game.table.user_id("p1")), view_channel=False)
    await bot.get_channel(ids["#gone"]).delete()
    if on_another_shard:
        forget_the_server(game)
        game.table.server._env.inject_error("GET", f"/channels/{ids['#closed']}", status=403, code=50001, times=None)

    async def look(interaction):
        caller = caller_of(interaction)
        found["open"] = [name for name in names if await caller.is_open(ids[name])]
        found["gone"] = [name for name in names if await caller.is_deleted(ids[name])]

    bot.add_listener(look, "on_interaction")
    await game.play("gm in dm> /roll d6")
    assert found == {"open": ["#docks", "#docks/pier", *["#closed"] * (not on_another_shard)], "gone": ["#gone"]}
