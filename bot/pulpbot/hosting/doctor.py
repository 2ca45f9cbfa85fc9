"""`pulpbot doctor`: each check says what is well, or raises what to fix. None changes a game."""

import os
import sqlite3
from contextlib import closing

from pulpbot.hosting.application import fetch_application
from pulpbot.settings import HostError, HostSettings
from pulpbot.store.schema import migrations


def examine(settings: HostSettings) -> int:
    print("ok   The settings are readable.")
    status = 0
    for check in (_database, _token):
        try:
            print(f"ok   {check(settings)}")
        except HostError as fault:
            print(f"FIX  {fault}")
            status = 1
    return status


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
            [(version,)] = db.execute("PRAGMA user_version")
            [(verdict,)] = db.execute("PRAGMA integrity_check(1)")
    except sqlite3.Error as error:
        raise HostError(f"Cannot read {path} ({error}): check PULPBOT_DB, or restore a backup.") from None
    if verdict != "ok":
        raise HostError(f"The database at {path} is damaged: restore a backup.")
    newest = len(migrations())
    if version > newest:
        raise HostError(f"The database at {path} is from a newer Pulpbot: upgrade Pulpbot.")
    upgrade = f" The next start upgrades it to {newest}." if version < newest else ""
    return f"The database at {path} is sound, at version {version}.{upgrade}"


def _token(settings: HostSettings) -> str:
    application = fetch_application(settings)
    if application.interactions_endpoint_url:
        raise HostError("Discord sends commands elsewhere: clear Interactions Endpoint URL in the Developer Portal.")
    if application.bot_require_code_grant:
        raise HostError("Invitations will fail: turn off Requires OAuth2 Code Grant in the Developer Portal.")
    return f"Discord accepts the token, for {application.name}."
