"""What each button, menu and form does, kept so that it still works after a restart."""

from collections.abc import Iterable
from dataclasses import dataclass

from aiosqlite import Connection

from pulpbot.game.action import Action
from pulpbot.game.messages import Control


@dataclass(frozen=True)
class StoredControl:
    game_id: int
    action: Action
    once: bool
    spent: bool


async def keep(db: Connection, game_id: int, controls: Iterable[Control]) -> None:
    if rows := [
        (control.token, game_id, type(control.action).__name__, control.action.model_dump_json(), control.once)
        for control in controls
        if control.action
    ]:
        await db.executemany(
            "INSERT OR IGNORE INTO control (token, game_id, kind, action, once) VALUES (?, ?, ?, ?, ?)", rows
        )


async def find(db: Connection, token: str) -> StoredControl | None:
    for game_id, kind, action, once, spent in await db.execute_fetchall(
        "SELECT game_id, kind, action, once, spent FROM control WHERE token = ?", (token,)
    ):
        return StoredControl(game_id, Action.kinds[kind].model_validate_json(action), bool(once), bool(spent))
    return None


async def spend(db: Connection, token: str) -> None:
    await db.execute("UPDATE control SET spent = 1 WHERE token = ?", (token,))
