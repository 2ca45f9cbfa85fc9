"""Creating a database, or upgrading one from an earlier release."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

from pulpbot.core.upgrades import current_version
from pulpbot.store import rewriting
from pulpbot.store.copies import copy_database
from pulpbot.store.errors import DatabaseError

# Another process may be copying and upgrading a large database.
_SECONDS_TO_WAIT = 120


def migrations() -> list[str]:
    """Migration N takes the database from version N - 1 to N."""
    scripts = sorted(files("pulpbot.store").joinpath("migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def bring_up_to_date(path: Path) -> None:
    """Every migration that is due, or none. The database as it was is first copied to `NAME.version-N`."""
    scripts = migrations()
    path.parent.mkdir(parents=True, exist_ok=True)
    # It holds every secret, so only its owner may read a new one.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    with closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT, isolation_level=None)) as db:
        newest = len(scripts), current_version()
        versions = _versions(db, path, newest)
        _use_write_ahead_log(db)
        if versions == newest:
            return
        # What is rewritten must not linger in free pages, where no later erasure would reach it.
        db.execute("PRAGMA secure_delete = ON")
        db.execute("BEGIN IMMEDIATE")
        # Another process may have done it while this one waited for the lock.
        if (versions := _versions(db, path, newest)) == newest:
            return
        if version := versions[0]:
            copy_database(path, path.with_name(f"{path.name}.version-{version}"))
        for script in scripts[version:]:
            for statement in _statements(script):
                db.execute(statement)
        rewriting.upgrade(db)
        db.execute(f"PRAGMA user_version = {len(scripts)}")
        db.execute("COMMIT")


def _versions(db: sqlite3.Connection, path: Path, newest: tuple[int, int]) -> tuple[int, int]:
    """That of its tables, and that of the JSON in them."""
    [(version,)] = db.execute("PRAGMA user_version")
    if version > newest[0] or rewriting.json_version(db) > newest[1]:
        raise DatabaseError(f"The database at {path} is from a newer Pulpbot. Upgrade Pulpbot to open it.")
    return version, rewriting.json_version(db)


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    """When two processes switch at once, SQLite turns one away instead of letting it wait."""
    give_up_at = time.monotonic() + _SECONDS_TO_WAIT
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up_at:
                raise
            time.sleep(0.01)


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and so let go of the lock."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
