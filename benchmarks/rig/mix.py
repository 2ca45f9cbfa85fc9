"""A mix of play, in which one server in ten is in a fight and sends about a third of the commands."""

import random
from collections.abc import Iterator

from benchmarks.rig.tables import GM, HEROES, THUGS, caller
from tests.wire.standin import Exchange, Seat, StandIn

FIGHTING_ONE_IN = 10


def seat(guild: int, number: int) -> Seat:
    return Seat(caller(guild, number).user_id, guild)


def play(discord: StandIn) -> Iterator[Exchange]:
    """Sends one command each time that it is asked for the next."""
    chance = random.Random(1)
    fighting = discord.guilds[::FIGHTING_ONE_IN]
    fights = [_fight(discord, guild, chance) for guild in fighting]
    tables = [_evening(discord, guild, chance) for guild in discord.guilds if guild not in fighting]
    while True:
        yield next(chance.choice(fights if chance.random() < 1 / 3 else tables))


def _fight(discord: StandIn, guild: int, chance: random.Random) -> Iterator[Exchange]:
    gm = seat(guild, GM)
    yield discord.slash(gm, "fight start", distance="20yd", surprise="none", drawn="both")
    yield discord.slash(gm, "fight declare", who="thugs", actions="fire at Dan")
    while True:
        for hero in HEROES:
            yield discord.slash(seat(guild, hero), "shoot", target=chance.choice(THUGS))
        yield discord.slash(gm, "fight next")


def _evening(discord: StandIn, guild: int, chance: random.Random) -> Iterator[Exchange]:
    gm, player = seat(guild, GM), seat(guild, chance.choice(list(HEROES)))
    commands = {
        lambda: discord.slash(player, "roll", dice="2d6+3"): 6,
        lambda: discord.autocomplete(player, "shoot", "target", target="th"): 5,
        lambda: discord.slash(player, "shoot", target=chance.choice(THUGS), range="10"): 3,
        lambda: discord.slash(player, "check", skill="Search"): 2,
        lambda: discord.slash(player, "character sheet"): 1,
        lambda: discord.slash(gm, "gm roll", dice="d100"): 1,
        lambda: discord.slash(gm, "time pass", amount="10 min"): 1,
        lambda: discord.slash(gm, "undo"): 1,
    }
    while True:
        [send] = chance.choices(list(commands), list(commands.values()))
        yield send()
