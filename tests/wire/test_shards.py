import sqlite3
from contextlib import closing

from tests.wire.standin import Seat, StandIn, until


def removed(discord):
    """For each server on record, whether it is taken for removed."""
    with closing(sqlite3.connect(discord.db)) as db:
        return dict(db.execute("SELECT guild_id, removed_at IS NOT NULL FROM server"))


async def test_one_process_runs_as_many_shards_as_discord_recommends(tmp_path):
    async with StandIn(tmp_path, guilds=2, shards=2) as discord:
        await discord.start(shards=2)
        assert sorted(discord.gateway.sessions) == [0, 1]
        for guild in discord.guilds:
            assert "**5**" in (await discord.slash(Seat(7, guild), "roll", dice="d1+4")).text


async def test_two_processes_share_one_database(tmp_path):
    async with StandIn(tmp_path, guilds=4) as discord:
        even, odd, other_even, other_odd = discord.guilds
        await discord.start(PULPBOT_SHARD_COUNT="2", PULPBOT_SHARD_IDS="1")
        assert discord.rest.syncs == []
        first = await discord.start(PULPBOT_SHARD_COUNT="2", PULPBOT_SHARD_IDS="0")
        assert len(discord.rest.syncs) == 1

        # The game is on shard 1, and the GM's DMs arrive on shard 0.
        gm, gm_in_dm, player = Seat(1, odd), Seat(1), Seat(2, odd)
        table, dms = discord.posted(gm.channel), discord.posted(gm_in_dm.channel)
        await discord.slash(gm, "gm claim")
        await discord.slash(gm_in_dm, "npc add", name="Thug")
        await until(lambda: any("**Thug** appears" in sent.text for sent in table))
        await discord.slash(gm, "npc add", name="Moll")
        for seat in (gm, gm_in_dm):
            suggested = (await discord.autocomplete(seat, "shoot", "target")).body["choices"]
            assert {choice["value"] for choice in suggested} >= {"Thug", "Moll"}

        await discord.slash(player, "roll", dice="d1+730", show="gm-only")
        secret = await until(lambda: next((sent for sent in dms if "**731**" in sent.text), None))
        inbox = await discord.slash(gm, "gm inbox")
        presses = [discord.press(gm_in_dm, secret, "Reveal"), discord.press(gm, inbox, "Reveal")]
        # If the press at the table wins, it is acknowledged with no reply.
        await until(lambda: all(press.callback for press in presses))
        assert sum("already been done" in reply.text for press in presses for reply in press.replies) == 1
        await until(lambda: any("**731**" in sent.text for sent in table))

        await until(lambda: len(removed(discord)) == 4)
        assert not any(removed(discord).values())
        discord.gateway.dispatch(other_odd, "GUILD_DELETE", {"id": str(other_odd)})
        await until(lambda: removed(discord)[other_odd])
        assert removed(discord) == {even: False, odd: False, other_even: False, other_odd: True}

        # Only its own shard may erase a server, since only that one would know if it had come back.
        with closing(sqlite3.connect(discord.db)) as db, db:
            db.execute("UPDATE server SET removed_at = 0 WHERE guild_id = ?", (other_odd,))
        discord.gateway.dispatch(even, "GUILD_DELETE", {"id": str(even)})
        await until(lambda: removed(discord)[even])
        assert removed(discord) == {even: True, odd: False, other_even: False, other_odd: True}

        assert await first.stop() == 0
        assert "**5**" in (await discord.slash(player, "roll", dice="d1+4")).text
