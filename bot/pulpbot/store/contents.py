"""A game's contents as a whole: taking them out, replacing them and deleting them."""

from dataclasses import dataclass

from pulpbot.game.state import Change, Header
from pulpbot.store import games, log
from pulpbot.store.connection import Connection, Sql

STAGING = -1
SECONDS_STAGED = 3600

_CONTENT_TABLES = ("entity", "log", "named_in_log")


@dataclass(frozen=True)
class Contents:
    last_id: int
    # (kind, id, data)
    entities: list[tuple[str, int, str]]
    log: list[log.Row]
    # The users whom the log names.
    named: set[int]


async def entities(db: Connection, game_id: int) -> list[tuple[str, int, str]]:
    rows = await db.execute_fetchall(
        "SELECT kind, id, data FROM entity WHERE game_id = ? ORDER BY id, kind", (game_id,)
    )
    return [(kind, entity_id, data) for kind, entity_id, data in rows]


async def log_length(db: Sql, game_id: int) -> int:
    [(length,)] = await db.execute_fetchall("SELECT log_length FROM game WHERE id = ?", (game_id,))
    return int(length)


async def _fill(db: Connection, game_id: int, contents: Contents) -> None:
    changes = [Change(kind, entity_id, None, data) for kind, entity_id, data in contents.entities]
    await games.save_changes(db, game_id, changes)
    await log.extend(db, game_id, contents.log, contents.named)


async def _empty(db: Connection, game_id: int) -> None:
    """Buttons go too, since the ids they hold would now mean other things."""
    for table in (*_CONTENT_TABLES, "control", "held_message"):
        await db.execute(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))


async def replace(db: Connection, game_id: int, contents: Contents) -> None:
    await _empty(db, game_id)
    await _fill(db, game_id, contents)


async def stage(db: Connection, game_id: int, contents: Contents) -> int:
    """Keep an import aside until the GM agrees to it. A game has one such at most."""
    await unstage(db, game_id)
    [(staged_id,)] = await db.execute_fetchall(
        "INSERT INTO game (guild_id, channel_id, header, staged_for, staged_at)"
        " VALUES (:staging, :game, :header, :game, strftime('%s', 'now')) RETURNING id",
        {"staging": STAGING, "game": game_id, "header": Header(last_id=contents.last_id).model_dump_json()},
    )
    await _fill(db, staged_id, contents)
    return int(staged_id)


async def replace_with_staged(db: Connection, game_id: int, staged_id: int) -> int | None:
    """The last id that the staged game gave out, or None if it is no longer waiting."""
    for (header,) in await db.execute_fetchall(
        "SELECT header FROM game WHERE id = ? AND staged_for = ?", (staged_id, game_id)
    ):
        await _empty(db, game_id)
        for table in _CONTENT_TABLES:
            await db.execute(f"UPDATE {table} SET game_id = ? WHERE game_id = ?", (game_id, staged_id))
        await unstage(db, game_id)
        return Header.model_validate_json(header).last_id
    return None


async def unstage(db: Connection, game_id: int) -> None:
    await db.execute("DELETE FROM game WHERE staged_for = ?", (game_id,))


async def drop_stale_imports(db: Connection) -> None:
    await db.execute(
        "DELETE FROM game WHERE guild_id = ? AND staged_at < strftime('%s', 'now') - ?", (STAGING, SECONDS_STAGED)
    )


async def delete(db: Connection, game_id: int) -> None:
    await db.execute("DELETE FROM game WHERE id = ?", (game_id,))
