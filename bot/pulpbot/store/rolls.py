"""Past rolls, read from the log. Each query looks at a bounded number of entries, however long the log is."""

import json

from pulpbot.store.connection import Connection

OPEN_ROLLS_READ = 2_000
MOST_DICE = 20_000
_SECRETS_READ = 100
_RECENT = 50

# Only `/roll`: other commands' open dice include ones that the table never sees, such as an NPC's roll to hit.
# The window counts nothing but open rolls, so where it ends tells nothing of what else is in the log.
_OPEN_ROLLS = f"""
    SELECT id FROM (
        SELECT id, actor_id FROM log INDEXED BY log_open_roll
        WHERE game_id = :game AND json_extract(entry, '$.action') = 'Roll' AND json_array_length(entry, '$.dice') > 0
        ORDER BY id DESC LIMIT {OPEN_ROLLS_READ}
    ) WHERE :actor IS NULL OR actor_id = :actor
"""
_SECRET_ROLLS = f"""
    SELECT id FROM (
        SELECT id, actor_id FROM log WHERE game_id = :game AND for_gm ORDER BY id DESC LIMIT {_SECRETS_READ}
    ) WHERE actor_id = :actor
"""


async def open_dice(db: Connection, game_id: int, actor_id: int | None) -> list[tuple[int, int]]:
    """The (sides, face) of the latest open rolls, by one user or by anyone."""
    dice: list[tuple[int, int]] = []
    query = f"SELECT json_extract(entry, '$.dice') FROM log WHERE id IN ({_OPEN_ROLLS}) ORDER BY id DESC"
    async with db.execute(query, {"game": game_id, "actor": actor_id}) as rows:
        async for (rolled,) in rows:
            dice += map(tuple, json.loads(rolled))
            if len(dice) >= MOST_DICE:
                break
    return dice[:MOST_DICE]


async def recent(db: Connection, game_id: int, actor_id: int, secret: bool) -> list[str]:
    """What a user last rolled, newest first. The log holds no notation, but the first button under a roll does."""
    rows = await db.execute_fetchall(
        "SELECT json_extract(control.action, '$.notation') FROM log"
        " CROSS JOIN control ON token = json_extract(entry, '$.messages[0].controls[0].token')"
        f" WHERE id IN ({_SECRET_ROLLS if secret else _OPEN_ROLLS}) AND kind IN ('Roll', 'RevealRoll')"
        f" ORDER BY id DESC LIMIT {_RECENT}",
        {"game": game_id, "actor": actor_id},
    )
    return [notation for (notation,) in rows]
