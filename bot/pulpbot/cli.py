"""The `pulpbot` program."""

import argparse
import io
import os
import re
import signal
import sys
import time
from importlib.metadata import version
from pathlib import Path

import discord

from pulpbot.chat.client import Pulpbot
from pulpbot.dice.source import DiceCup
from pulpbot.hosting import serve
from pulpbot.hosting.application import invitation
from pulpbot.hosting.doctor import examine
from pulpbot.hosting.health import check_health
from pulpbot.hosting.settings import HostError, HostSettings, read_settings
from pulpbot.store.copies import backup
from pulpbot.store.errors import DatabaseError
from pulpbot_cogs import COGS

INTERRUPTED = 130


def make_bot(database_path: Path, dice: DiceCup) -> Pulpbot:
    return Pulpbot(database_path, dice, COGS)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pulpbot",
        description="A Discord referee for pulp-era tabletop games.",
        epilog="With no command, it runs if there is a token and otherwise opens the practice table.",
    )
    parser.add_argument("--version", action="version", version=f"pulpbot {version('pulpbot')}")
    parser.set_defaults(script=None, json=False, web=False, db=None, seed=None)
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", help="connect to Discord with DISCORD_TOKEN")
    play = commands.add_parser("play", help="open the practice table: the real bot, offline")
    play.add_argument("--script", type=Path, metavar="FILE", help="play this script")
    play.add_argument("--web", action="store_true", help="play in a browser, after any script")
    play.add_argument("--json", action="store_true", help="print each message as one line of JSON")
    play.add_argument("--db", type=Path, metavar="PATH", help="keep the game here instead of in a temporary file")
    play.add_argument("--seed", type=int, metavar="N", help="roll the same dice every time")
    commands.add_parser("invite", help="print the links that add the bot to a server or an account")
    doctor = commands.add_parser("doctor", help="check the settings, the database, the token and the commands")
    doctor.add_argument("--channel", type=_channel_id, metavar="LINK", help="also try buttons, DMs and the rest there")
    doctor.add_argument("--wait", type=int, default=180, metavar="SECONDS", help="how long to wait for your presses")
    commands.add_parser("health", help="exit with 0 if the running bot is connected and answering")
    copy = commands.add_parser("backup", help="copy the database, even while the bot runs")
    copy.add_argument("path", nargs="?", metavar="PATH", help="a new file, or a folder for a dated copy")
    return parser


def _channel_id(typed: str) -> int:
    if found := re.fullmatch(
        r"<?(?:#|https://[\w.]+/channels/[0-9]+/)?([1-9][0-9]{0,19})(?:/[0-9]*)?>?", typed.strip()
    ):
        return int(found[1])
    raise argparse.ArgumentTypeError("right-click the channel in Discord, choose Copy Link, and paste that")


def _play(options: argparse.Namespace) -> int:
    # Imported here, so that a hosted bot never loads the simulator.
    from pulpbot.practice.session import play

    return play(
        make_bot, script=options.script, as_json=options.json, db=options.db, seed=options.seed, web=options.web
    )


def _back_up(settings: HostSettings, typed: str | None) -> Path:
    # Like Ctrl-C, so that the unfinished copy is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    database = settings.database
    target = Path(typed).expanduser() if typed else database.parent
    if target.is_dir() or not typed or typed.endswith(("/", "/.", os.sep)):
        target /= f"{database.stem}-{time.strftime('%Y-%m-%d-%H%M%S')}.db"
    backup(database, target)
    return target


def _host(options: argparse.Namespace, settings: HostSettings) -> int:
    serve.point_at_discord(settings)
    match options.command:
        case "invite":
            print(invitation(settings))
        case "health":
            print(check_health(settings))
        case "backup":
            print(_back_up(settings, options.path))
        case "doctor":
            return examine(settings, options.channel, options.wait)
        case _:
            return serve.run(settings)
    return 0


def main(argv: list[str] | None = None) -> int:
    # Windows would give a pipe or a file its old code page, which lacks much of what the bot says.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _parser().parse_args(argv)
    # Pulpbot has no use for voice, so its missing libraries deserve no warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if options.command == "play":
            return _play(options)
        settings = read_settings()
        if options.command or settings.token:
            return _host(options, settings)
        print("There is no DISCORD_TOKEN, so this is the offline practice table.", file=sys.stderr)
        return _play(options)
    except (HostError, DatabaseError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        # That is how a bot is stopped. Anything else has been cut short.
        if options.command in (None, "run"):
            return 0
        print(f"Stopped before `pulpbot {options.command}` had finished.", file=sys.stderr)
        return INTERRUPTED
