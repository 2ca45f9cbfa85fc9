"""The newest thing that one user did."""

from collections.abc import Sequence

from pulpbot.store import log
from pulpbot.store.connection import Sql
from pulpbot.store.entries import Row


async def by_actor(db: Sql, actor_id: int, game_ids: Sequence[int]) -> tuple[int, Row] | None:
    """The entry, with its game's id."""
    found = [
        (game_id, row)
        for game_id in game_ids
        for row in await log.select(db, "actor_id = ? AND game_id = ? ORDER BY id DESC LIMIT 1", actor_id, game_id)
    ]
    return max(found, key=lambda pair: pair[1].id, default=None)
