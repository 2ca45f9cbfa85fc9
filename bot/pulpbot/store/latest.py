"""The newest thing that one user did."""

from collections.abc import Sequence

from pulpbot.store.connection import Sql
from pulpbot.store.log import Row


async def by_actor(db: Sql, actor_id: int, game_ids: Sequence[int]) -> tuple[int, Row] | None:
    """The entry, with its game's id."""
    newest = ", ".join("(SELECT max(id) FROM log WHERE actor_id = ? AND game_id = ?)" for _ in game_ids)
    rows = await db.execute_fetchall(
        f"SELECT game_id, actor_id, can_undo, for_gm, undone, entry FROM log WHERE id IN ({newest}) ORDER BY id DESC",
        [key for game_id in game_ids for key in (actor_id, game_id)],
    )
    return next(((game_id, Row(*row)) for game_id, *row in rows), None)
