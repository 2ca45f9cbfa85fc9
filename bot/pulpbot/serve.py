"""`pulpbot run`: the bot as a host runs it."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from pulpbot.chat.client import Pulpbot
from pulpbot.dice.source import DiceCup
from pulpbot.settings import HostError, HostSettings
from pulpbot_cogs import COGS


def point_at_discord(settings: HostSettings) -> None:
    """discord.py keeps both of its addresses in class attributes."""
    Route.BASE = str(settings.discord_api_url).rstrip("/")
    DiscordWebSocket.DEFAULT_GATEWAY = URL(str(settings.discord_gateway_url))


def run(settings: HostSettings) -> int:
    if not settings.token:
        raise HostError("There is no token: set DISCORD_TOKEN in the environment or in .env, or try `pulpbot play`.")
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("pulpbot").setLevel(logging.INFO)
    point_at_discord(settings)
    try:
        asyncio.run(_serve(settings))
    except discord.LoginFailure:
        raise HostError("Discord rejected DISCORD_TOKEN: reset it on the Developer Portal's Bot page.") from None
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise HostError(f"Could not reach Discord: {error}") from None
    return 0


async def _serve(settings: HostSettings) -> None:
    async with Pulpbot(settings.pulpbot_db.expanduser(), DiceCup(), COGS) as bot:
        serving = asyncio.ensure_future(bot.start(settings.token))
        # Windows has no signal handlers in asyncio, and no SIGTERM to handle.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving
