"""Maps' backgrounds. Each is kept once, apart from the game's state and its log, and read only to draw or export it."""

from pulpbot.store.connection import Sql

# A game keeps those laid most lately, for `/undo`. An older map is drawn from its walls alone.
MOST_PICTURES = 10


async def keep(db: Sql, game_id: int, digest: str, content: bytes) -> None:
    await db.execute("REPLACE INTO picture (game_id, digest, content) VALUES (?, ?, ?)", (game_id, digest, content))
    old = "SELECT id FROM picture WHERE game_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
    await db.execute(f"DELETE FROM picture WHERE id IN ({old})", (game_id, MOST_PICTURES))


async def find(db: Sql, game_id: int, digest: str) -> bytes:
    rows = await db.execute_fetchall("SELECT content FROM picture WHERE game_id = ? AND digest = ?", (game_id, digest))
    return b"".join(content for (content,) in rows)


async def digests(db: Sql, game_id: int) -> list[str]:
    rows = await db.execute_fetchall("SELECT digest FROM picture WHERE game_id = ? ORDER BY id", (game_id,))
    return [digest for (digest,) in rows]
