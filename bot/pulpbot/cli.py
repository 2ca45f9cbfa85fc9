"""The `pulpbot` program."""

import argparse
import asyncio
import logging
import signal
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import aiohttp
import discord

from pulpbot.chat.client import Pulpbot
from pulpbot.dice.source import DiceCup
from pulpbot.settings import HostSettings
from pulpbot.store.database import DatabaseError
from pulpbot_cogs import COGS


class HostError(Exception):
    """Something the host must fix, said in one sentence."""


def make_bot(database_path: Path, dice: DiceCup) -> Pulpbot:
    return Pulpbot(database_path, dice, COGS)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pulpbot",
        description="A Discord referee for pulp-era tabletop games.",
        epilog="With no command, it runs if there is a token and otherwise opens the practice table.",
    )
    parser.add_argument("--version", action="version", version=f"pulpbot {version('pulpbot')}")
    parser.set_defaults(script=None, json=False, db=None, seed=None)
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", help="connect to Discord with DISCORD_TOKEN")
    play = commands.add_parser("play", help="open the practice table: the real bot, offline")
    play.add_argument("--script", type=Path, metavar="FILE", help="play this script and exit")
    play.add_argument("--json", action="store_true", help="print each message as one line of JSON")
    play.add_argument("--db", type=Path, metavar="PATH", help="keep the game here instead of in a temporary file")
    play.add_argument("--seed", type=int, metavar="N", help="roll the same dice every time")
    return parser


async def _serve(settings: HostSettings) -> None:
    async with make_bot(settings.pulpbot_db.expanduser(), DiceCup()) as bot:
        serving = asyncio.ensure_future(bot.start(settings.token))
        # Windows has no signal handlers in asyncio, and no SIGTERM to handle.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving


def _run(settings: HostSettings) -> int:
    if not settings.token:
        raise HostError("There is no token: set DISCORD_TOKEN in the environment or in .env, or try `pulpbot play`.")
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("pulpbot").setLevel(logging.INFO)
    try:
        asyncio.run(_serve(settings))
    except discord.LoginFailure:
        raise HostError("Discord rejected DISCORD_TOKEN: reset it on the Developer Portal's Bot page.") from None
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise HostError(f"Could not reach Discord: {error}") from None
    return 0


def _play(options: argparse.Namespace) -> int:
    # Imported here, so that a hosted bot never loads the simulator.
    from pulpbot.practice.session import play

    return play(make_bot, script=options.script, as_json=options.json, db=options.db, seed=options.seed)


def _host_settings() -> HostSettings:
    try:
        return HostSettings()
    except UnicodeError:
        raise HostError(".env is not UTF-8 text: save it again as UTF-8.") from None


def main(argv: list[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    # Pulpbot has no use for voice, so its missing libraries deserve no warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if options.command == "play":
            return _play(options)
        settings = _host_settings()
        if options.command == "run" or settings.token:
            return _run(settings)
        print("There is no DISCORD_TOKEN, so this is the offline practice table.", file=sys.stderr)
        return _play(options)
    except (HostError, DatabaseError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0
