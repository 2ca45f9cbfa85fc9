"""Commands that wait together share one commit. Each has a savepoint, so it stands or falls alone."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import copy

from pulpbot.store.connection import Connection


class Batch:
    def __init__(self, db: Connection, patience: float) -> None:
        self._db = db
        self._patience = patience
        self._closed = asyncio.Event()
        self._turn = asyncio.Lock()
        self._over = asyncio.Event()
        self._failure: BaseException | None = None

    @property
    def is_gathering(self) -> bool:
        """It takes commands until its transaction has begun, or has failed to."""
        return not self._closed.is_set()

    async def run(self) -> None:
        try:
            try:
                await self._db.inline.begin(self._patience)
            finally:
                self._closed.set()
            # Every command has just been woken. Let them all take their turn, or queue for it, ahead of the commit.
            await asyncio.sleep(0)
            async with self._turn:
                self._raise_any_failure()
                await self._db.commit()
        except BaseException as failure:
            self._failure = failure
            await self._db.rollback()
        finally:
            self._over.set()

    def give_up(self, failure: BaseException) -> None:
        """In place of `run`: every command gets this failure."""
        self._failure = failure
        self._closed.set()
        self._over.set()

    @asynccontextmanager
    async def join(self) -> AsyncIterator[None]:
        """Ends only after the commit. So does a refusal, since it may rest on what a neighbour did."""
        await self._closed.wait()
        try:
            async with self._turn:
                self._raise_any_failure()
                await self._db.inline.execute("SAVEPOINT command")
                try:
                    yield
                    await self._db.inline.execute("RELEASE command")
                except BaseException as error:
                    await self._take_back(error)
                    raise
        except Exception:
            await self._wait_for_commit()
            raise
        await self._wait_for_commit()

    async def _take_back(self, error: BaseException) -> None:
        try:
            # A cancelled command may have left a statement running on the thread, and this must come after it.
            await (self._db.inline if isinstance(error, Exception) else self._db).execute("ROLLBACK TO command")
            await self._db.inline.execute("RELEASE command")
        except sqlite3.Error:
            # After a failed write SQLite may drop the whole transaction, and the neighbours' work with it.
            self._failure = error
        except asyncio.CancelledError:
            self._failure = sqlite3.OperationalError("interrupted")
            raise

    async def _wait_for_commit(self) -> None:
        await self._over.wait()
        self._raise_any_failure()

    def _raise_any_failure(self) -> None:
        if self._failure:
            # One error raised in many tasks would collect all their tracebacks.
            raise copy(self._failure)
