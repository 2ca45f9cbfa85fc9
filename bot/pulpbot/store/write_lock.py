"""Keeps one process's checkpoint apart from another's write, which before SQLite 3.51.3 can corrupt the database.

SQLite's own lock does not do it: a commit lets go of that before it checkpoints. See sqlite.org/wal.html#walresetbug.
"""

import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from pulpbot.store.connection import Inline


class WriteLock:
    """The lock of a second, empty database, which works wherever SQLite does and dies with its process."""

    def __init__(self, database: Path) -> None:
        database.parent.mkdir(parents=True, exist_ok=True)
        path = Path(f"{database.resolve()}-lock")
        # SQLite would open it read-only, and then lock nothing.
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(f"this user cannot write {path}")
        self._file = sqlite3.connect(path, timeout=0, isolation_level=None)
        self._file.execute("PRAGMA journal_mode = MEMORY")

    @asynccontextmanager
    async def held(self, patience: float) -> AsyncIterator[None]:
        await Inline(self._file).begin(patience)
        try:
            yield
        finally:
            self._file.execute("ROLLBACK")

    def close(self) -> None:
        self._file.close()
