"""`pulpbot run`: the bot as a host runs it."""

import asyncio
import gc
import logging
import signal
import sys
import time
import traceback
from contextlib import suppress
from typing import Any, cast

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from yarl import URL

from pulpbot.chat.client import Pulpbot
from pulpbot.dice.source import DiceCup
from pulpbot.hosting.application import bad_certificate
from pulpbot.hosting.health import heartbeat, heartbeat_file
from pulpbot.hosting.settings import TOKEN_REJECTED, HostError, HostSettings
from pulpbot.referee.rate_limits import RateLimits
from pulpbot_cogs import COGS

if sys.platform == "win32":
    from asyncio import run as run_event_loop
else:
    from uvloop import run as run_event_loop

logger = logging.getLogger("pulpbot")

# Half of Discord's three seconds, since the network takes its share both ways.
DEFER_AFTER_SECONDS = 1.5
LONGEST_PAUSE_SECONDS = 300
SECONDS_BETWEEN_TIDYINGS = 60
# Every interaction is a reference cycle. Most should be over before the collector looks, and the rest not linger.
COLLECTOR_THRESHOLDS = (5000, 3, 3)

_CLOSE_CODES = {
    4004: TOKEN_REJECTED,
    4010: "Discord refused these shards: check PULPBOT_SHARD_COUNT and PULPBOT_SHARD_IDS.",
    4011: "Discord wants more shards: raise PULPBOT_SHARD_COUNT, or leave it out and start again.",
}


class _SecretlessFormatter(logging.Formatter):
    """An error's own text can quote a game's secret, and discord.py logs some errors by itself."""

    def formatException(self, exc_info: Any) -> str:
        _, error, frames = exc_info
        if isinstance(error, aiohttp.ClientConnectorCertificateError):
            return bad_certificate(error)
        if isinstance(error, aiohttp.ClientError):
            return type(error).__name__
        return "".join([*traceback.format_tb(frames), type(error).__name__])


def point_at_discord(settings: HostSettings) -> None:
    """discord.py keeps both of its addresses in class attributes."""
    Route.BASE = str(settings.discord_api_url).rstrip("/")
    DiscordWebSocket.DEFAULT_GATEWAY = URL(str(settings.discord_gateway_url))


def run(settings: HostSettings) -> int:
    if not settings.token:
        raise HostError("There is no token: set DISCORD_TOKEN in the environment or in .env, or try `pulpbot play`.")
    stderr = logging.StreamHandler()
    stderr.setFormatter(_SecretlessFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[stderr])
    logger.setLevel(logging.INFO)
    _settle_memory()
    run_event_loop(_serve_until_stopped(settings))
    return 0


async def _serve_until_stopped(settings: HostSettings) -> None:
    serving = asyncio.create_task(_keep_serving(settings))
    # Windows has no signal handlers in asyncio, and no SIGTERM to handle.
    with suppress(NotImplementedError):
        # Only once: a second signal must not cut short the commands that are finishing.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, lambda: serving.cancelling() or serving.cancel())
    with suppress(asyncio.CancelledError):
        await serving


async def _keep_serving(settings: HostSettings) -> None:
    """What the host must fix ends the program. What may pass is tried again, after longer and longer pauses."""
    pause = 1
    while True:
        began = time.monotonic()
        try:
            return await _serve(settings)
        except discord.LoginFailure:
            raise HostError(TOKEN_REJECTED) from None
        except discord.ConnectionClosed as error:
            if error.code in _CLOSE_CODES:
                raise HostError(_CLOSE_CODES[error.code]) from None
            cause = f"its gateway closed with code {error.code}"
        except discord.HTTPException as error:
            cause = _passing_cause(error)
        except discord.GatewayNotFound as error:
            cause = _passing_cause(cast(discord.HTTPException, error.__cause__))
        except aiohttp.ClientConnectorCertificateError as error:
            cause = bad_certificate(error)
        except (aiohttp.ClientError, OSError) as error:
            cause = str(error) or type(error).__name__
        if time.monotonic() - began > 2 * LONGEST_PAUSE_SECONDS:
            pause = 1
        logger.warning("Could not reach Discord (%s), so I will try again in %d s.", cause, pause)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


def _passing_cause(error: discord.HTTPException) -> str:
    """An answer that will not pass ends the program."""
    path = error.response.url.path
    cause = f"{path} answered {error.status}, code {error.code}"
    if error.status >= 500 or error.status == 429:
        return cause
    if path.endswith("/commands"):
        # Discord's reason names the command and option at fault, and holds no game text.
        raise HostError(f"Registering the commands failed; `pulpbot doctor` may know the cure.\n{error}") from None
    raise HostError(f"Discord would not let me start: {cause}.") from None


async def _serve(settings: HostSettings) -> None:
    bot = Pulpbot(settings.database, DiceCup(), COGS, DEFER_AFTER_SECONDS, RateLimits())
    bot.shard_ids = settings.shard_ids
    _tidy_rate_limits_rarely(bot.http)
    async with bot:
        try:
            await bot.login(settings.token)
            recommended, _, limit = await bot.http.get_bot_gateway()
            # Given a count, discord.py uses our gateway address, not the one that Discord suggests.
            bot.shard_count = settings.pulpbot_shard_count or recommended
            await _spare_the_token(bot.shard_count, limit["total"], limit["remaining"], limit["reset_after"])
            async with heartbeat(bot, heartbeat_file(settings)):
                # In a task of its own, since discord.py swallows a cancellation while a shard is reconnecting.
                await asyncio.shield(bot.connect())
        finally:
            await bot.close()


def _settle_memory() -> None:
    """The code and the rules last as long as the process. Searching them for garbage would pause every game."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*COLLECTOR_THRESHOLDS)


def _tidy_rate_limits_rarely(http: HTTPClient) -> None:
    """discord.py looks through every channel's rate limit each time it meets a new channel: slow, with thousands."""
    tidy, due = http._try_clear_expired_ratelimits, 0.0

    def tidy_if_due() -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + SECONDS_BETWEEN_TIDYINGS
            tidy()

    http._try_clear_expired_ratelimits = tidy_if_due  # type: ignore[method-assign]


async def _spare_the_token(shards: int, allowed: int, left: int, reset_after_ms: int) -> None:
    """Discord resets a token that connects too often in a day. Past half of that, make the rest last."""
    if left < allowed / 2:
        seconds = reset_after_ms / 1000 * shards / max(left, shards)
        logger.warning("Discord allows only %d more connections today, so I will wait %d s first.", left, seconds)
        await asyncio.sleep(seconds)
