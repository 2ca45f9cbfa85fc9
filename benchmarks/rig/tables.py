"""Servers with a game under way: a GM, three armed heroes and four armed thugs."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from pulpbot.core.action import Action
from pulpbot.core.turn import Caller
from pulpbot.dice.source import DiceCup
from pulpbot.referee.referee import Referee
from pulpbot.store.database import Database
from pulpbot.systems.crimefighters.combat.weapons import EquipWeapon
from pulpbot.systems.crimefighters.creation import AddNPCs, CreateCharacter
from pulpbot.table.seats import ClaimChair

GM = 0
HEROES = {1: "Dan", 2: "Vera", 3: "Bob"}
THUGS = [f"Thug {number}" for number in range(1, 5)]


def caller(guild: int, seat: int) -> Caller:
    return Caller(user_id=guild + 10 + seat, guild_id=guild, channel_id=guild + 1, home_channel_id=guild + 1)


@asynccontextmanager
async def open_referee(path: Path) -> AsyncIterator[Referee]:
    database = await Database.open(path)
    try:
        yield Referee(database, DiceCup(), lambda: datetime.now(UTC))
    finally:
        await database.close()


async def in_each(referee: Referee, guilds: Iterable[int], seat: int, action: Action) -> None:
    await asyncio.gather(*(referee.run(caller(guild, seat), action) for guild in guilds))


async def seat_tables(referee: Referee, guilds: list[int]) -> None:
    await in_each(referee, guilds, GM, ClaimChair())
    for seat, name in HEROES.items():
        await in_each(referee, guilds, seat, CreateCharacter(name=name, scores=(60,) * 7, hit_points=20))
        await in_each(referee, guilds, seat, EquipWeapon(weapon="Colt .45"))
    await in_each(referee, guilds, GM, AddNPCs(name="Thug", count=len(THUGS), hit_points=20, weapon="Beretta"))
