"""Asking the referee directly, as simcord cannot run two commands at once."""

from pulpbot.core.turn import Caller
from pulpbot.world.clock import now

GM = Caller(user_id=1, guild_id=1, channel_id=5, home_channel_id=5)


async def clock(referee, caller=GM):
    return now((await referee.look(caller)).game)


async def said(referee, caller, request):
    return (await referee.run(caller, request)).messages[0].card.text
