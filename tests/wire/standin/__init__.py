"""A stand-in for Discord's REST API and gateway on 127.0.0.1, and the bot as a separate process pointed at it.

async with StandIn(folder, guilds=1000) as discord:
    bot = await discord.start()  # `pulpbot run`, or any command that reads the DISCORD_* settings
    seat = Seat(user=7, guild=discord.guilds[0])
    rolls = [discord.slash(seat, "roll", dice="d6") for _ in range(50)]  # all in flight
    replies = await asyncio.gather(*(roll.answer for roll in rolls))
    await bot.stop()
"""

from tests.wire.standin.exchange import Exchange, Sent
from tests.wire.standin.payloads import Seat, dm_channel, guild_id
from tests.wire.standin.process import PULPBOT_RUN, BotProcess, until
from tests.wire.standin.server import StandIn

__all__ = ["PULPBOT_RUN", "BotProcess", "Exchange", "Seat", "Sent", "StandIn", "dm_channel", "guild_id", "until"]
