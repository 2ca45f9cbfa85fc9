"""`pulpbot doctor`: each check says what is well, or raises what to fix. None changes a game."""

import asyncio
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import discord

from pulpbot.core.upgrades import current_version
from pulpbot.hosting.application import fetch_application
from pulpbot.hosting.registration import check_commands
from pulpbot.hosting.settings import HostError, HostSettings
from pulpbot.hosting.trial import try_channel
from pulpbot.store import rewriting
from pulpbot.store.database import check_sqlite
from pulpbot.store.errors import DatabaseError
from pulpbot.store.schema import migrations
from pulpbot.words.text import counted

_MOST_NAMED = 10


def examine(settings: HostSettings, channel_id: int | None, seconds: float) -> int:
    print("ok   The settings are readable.")
    passed = [_passes(check_sqlite), _passes(lambda: _database(settings)), _passes(lambda: _token(settings))]
    if passed[-1]:
        passed.append(_passes(lambda: asyncio.run(check_commands(settings))))
        if channel_id:
            passed.append(_passes(lambda: _trial(settings, channel_id, seconds)))
    return int(not all(passed))


def _passes(check: Callable[[], str]) -> bool:
    try:
        print(f"ok   {check()}", flush=True)
    except (HostError, DatabaseError) as fault:
        print(f"FIX  {fault}", flush=True)
        return False
    return True


def _trial(settings: HostSettings, channel_id: int, seconds: float) -> str:
    results = asyncio.run(try_channel(settings, channel_id, seconds))
    for name, fault in results.items():
        print(f"FIX  {name}: {fault}." if fault else f"ok   {name}.")
    if failed := [name for name, fault in results.items() if fault]:
        raise HostError(f"The trial in that channel failed at: {', '.join(failed)}.")
    return "Everything works in that channel."


def _database(settings: HostSettings) -> str:
    path = settings.database.absolute()
    folder = next(parent for parent in path.parents if os.path.lexists(parent))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise HostError(f"This user cannot make files in {folder}: change that, or PULPBOT_DB.")
    if not path.exists():
        return f"There is no database yet. `pulpbot run` will create {path}."
    if not path.is_file() or not os.access(path, os.R_OK | os.W_OK):
        raise HostError(f"{path} is not a file that this user can write: change that, or PULPBOT_DB.")
    try:
        with closing(sqlite3.connect(path)) as db:
            # One moment's state, though a bot may be playing.
            db.execute("BEGIN")
            return _contents(db, path)
    except sqlite3.Error as error:
        raise HostError(f"Cannot read {path} ({error}): check PULPBOT_DB, or restore a backup.") from None


def _contents(db: sqlite3.Connection, path: Path) -> str:
    [(version,)] = db.execute("PRAGMA user_version")
    [(verdict,)] = db.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise HostError(f"The database at {path} is damaged: restore a backup.")
    newest = len(migrations())
    if version > newest or rewriting.json_version(db) > current_version():
        raise HostError(f"The database at {path} is from a newer Pulpbot: upgrade Pulpbot.")
    if version and (damaged := list(rewriting.damage_in(db))):
        raise HostError(
            f"Found {counted(len(damaged), 'damaged row')}. The rest plays on: restore a backup, or let each GM "
            "discard theirs when the bot names it." + "".join(f"\n     {row}" for row in damaged[:_MOST_NAMED])
        )
    upgrade = f" The next start upgrades it to {newest}." if version < newest else ""
    return f"The database at {path} is sound, at version {version}.{upgrade}"


def _token(settings: HostSettings) -> str:
    application = fetch_application(settings)
    if application.interactions_endpoint_url:
        raise HostError("Discord sends commands elsewhere: clear Interactions Endpoint URL in the Developer Portal.")
    if application.bot_require_code_grant:
        raise HostError("Invitations will fail: turn off Requires OAuth2 Code Grant in the Developer Portal.")
    _check_installation(application)
    return f"Discord accepts the token, for {application.name}."


def _check_installation(application: discord.AppInfo) -> None:
    page, server = "the Developer Portal's Installation page", application.guild_integration_config
    if bool(server) != bool(application.user_integration_config):
        raise HostError(f"Some commands need {'User' if server else 'Guild'} Install: tick it on {page}.")
    if server and server.oauth2_install_params and "bot" not in server.oauth2_install_params.scopes:
        print(f"note The Add App button leaves the bot out of a server: add `bot` to Guild Install's scopes on {page}.")
