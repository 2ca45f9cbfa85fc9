import itertools
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pytest_asyncio

from tests.wire.standin import BotProcess, Seat, StandIn, dm_channel

_servers = itertools.count()


@dataclass
class Table:
    """A server of its own on the shared bot, with a GM in the chair."""

    discord: StandIn
    bot: BotProcess
    gm: Seat
    player: Seat

    @property
    def posted(self):
        return self.discord.posted(self.gm.channel)

    def dms(self, seat):
        return self.discord.posted(dm_channel(seat.user))

    def fail_dms(self, seat, status=403, code=50007):
        return self.discord.fail(f"POST /channels/{dm_channel(seat.user)}/", status, code)

    def rolls(self):
        query = "SELECT count(*) FROM log JOIN game ON game.id = game_id WHERE guild_id = ? AND actor_id = ?"
        with closing(sqlite3.connect(self.discord.db)) as db:
            return db.execute(query, (self.player.guild, self.player.user)).fetchone()[0]

    @contextmanager
    def locked(self):
        with closing(sqlite3.connect(self.discord.db, isolation_level=None)) as db:
            db.execute("BEGIN IMMEDIATE")
            yield


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def hosted(tmp_path_factory):
    async with StandIn(tmp_path_factory.mktemp("host"), guilds=60) as discord:
        yield discord, await discord.start()


@pytest_asyncio.fixture(loop_scope="module")
async def table(hosted):
    (discord, bot), number = hosted, next(_servers)
    guild = discord.guilds[number % len(discord.guilds)]
    table = Table(discord, bot, Seat(100 + number, guild), Seat(500 + number, guild))
    await discord.slash(table.gm, "gm claim")
    yield table
    discord.rest.faults.clear()
