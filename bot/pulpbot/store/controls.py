"""What each button, menu and form does, kept so that it still works after a restart."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from pulpbot.core.action import Action
from pulpbot.core.messages import Control
from pulpbot.store.connection import Sql

MOST_CONTROLS = 20_000


@dataclass(frozen=True)
class StoredControl:
    game_id: int
    action: Action
    once: bool
    spent: bool


async def keep(db: Sql, game_id: int, controls: Iterable[Control]) -> None:
    """The game's oldest make way once it has MOST_CONTROLS."""
    working = [(control, control.action) for control in controls if control.action]
    if not working:
        return
    [(last,)] = await db.execute_fetchall("SELECT coalesce(max(number), 0) FROM control WHERE game_id = ?", (game_id,))
    rows = [
        (control.token, game_id, number, action.stored_as, action.model_dump_json(), control.once)
        for number, (control, action) in enumerate(working, last + 1)
    ]
    await db.executemany(
        "INSERT OR IGNORE INTO control (token, game_id, number, kind, action, once) VALUES (?, ?, ?, ?, ?, ?)", rows
    )
    if (surplus := last + len(rows) - MOST_CONTROLS) > 0:
        await db.execute("DELETE FROM control WHERE game_id = ? AND number <= ?", (game_id, surplus))


async def find(db: Sql, token: str) -> StoredControl | None:
    for game_id, kind, action, once, spent in await db.execute_fetchall(
        "SELECT game_id, kind, action, once, spent FROM control WHERE token = ?", (token,)
    ):
        # A damaged one is as good as gone.
        with suppress(KeyError, ValueError):
            return StoredControl(game_id, Action.kinds[kind].from_stored(action), bool(once), bool(spent))
    return None


async def spend(db: Sql, token: str) -> None:
    await db.execute("UPDATE control SET spent = 1 WHERE token = ?", (token,))
