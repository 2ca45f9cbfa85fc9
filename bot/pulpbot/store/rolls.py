"""What a user rolled lately, for suggesting it again. It looks at a bounded number of entries."""

from contextlib import suppress

from pulpbot.core.state import Damaged
from pulpbot.store import log
from pulpbot.store.connection import Connection

_ROLLS_READ = 2_000
_RECENT = 50


async def recent(db: Connection, game_id: int, actor_id: int, secret: bool) -> list[str]:
    """Newest first. The log holds no notation, but the first button under a roll does."""
    latest = f"SELECT id, actor_id FROM log WHERE game_id = ? AND roll = ? ORDER BY id DESC LIMIT {_ROLLS_READ}"
    theirs = f"id IN (SELECT id FROM ({latest}) WHERE actor_id = ? ORDER BY id DESC LIMIT {_RECENT}) ORDER BY id DESC"
    query = "SELECT json_extract(action, '$.notation') FROM control WHERE token = ? AND json_valid(action)"
    found: list[str] = []
    for row in await log.select(db, theirs, game_id, "secret" if secret else "open", actor_id):
        with suppress(Damaged):
            for control in [control for message in row.entry().messages for control in message.controls][:1]:
                found += (typed for (typed,) in await db.inline.execute_fetchall(query, (control.token,)) if typed)
    return found
