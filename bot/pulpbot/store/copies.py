"""Consistent copies of a database that may be in use. To restore one, stop the bot and put it in the file's place."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pulpbot.store.errors import DatabaseError


def backup(source: Path, target: Path) -> None:
    """Copy every command committed so far into one new file, without holding up the bot."""
    if not source.is_file():
        raise DatabaseError(f"There is no database at {source}.")
    if target.exists():
        raise DatabaseError(f"{target} already exists. Name a new file for the copy.")
    try:
        copy_database(source, target)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(f"Cannot copy the database at {source} to {target}: {error}.") from error


def copy_database(source: Path, target: Path) -> None:
    """The target appears only once it is whole, and only its owner can read the secrets in it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as folder:
        unfinished = Path(folder) / target.name
        unfinished.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(unfinished)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            original.backup(copy)
        unfinished.replace(target)
