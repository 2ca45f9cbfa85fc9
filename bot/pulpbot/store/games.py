"""Finding, loading and saving games."""

from collections.abc import Sequence

from pulpbot.core.state import Change, Game, Header
from pulpbot.store.connection import Sql
from pulpbot.words.refusal import Refusal

SERVER_WIDE = 0
NO_SERVER = 0
# In place of a server: an import that waits to replace a game, and a game that waits to be erased.
STAGING = -1
DISCARDED = -2


async def _load(db: Sql, where: str, *parameters: int) -> Game | None:
    for game_id, header in await db.execute_fetchall(f"SELECT id, header FROM game {where} LIMIT 1", parameters):
        rows = await db.execute_fetchall("SELECT kind, id, data FROM entity WHERE game_id = ?", (game_id,))
        try:
            return Game(game_id, Header.from_stored(header), {(kind, id_): data for kind, id_, data in rows})
        except ValueError:
            raise Refusal(
                f"The record of game {game_id}'s GMs is damaged. Ask my host to run `pulpbot doctor`."
            ) from None
    return None


async def by_id(db: Sql, game_id: int) -> Game | None:
    return await _load(db, "WHERE id = ? AND guild_id != ?", game_id, DISCARDED)


async def in_channel(db: Sql, guild_id: int, channel_id: int) -> Game | None:
    """The channel's own game, or else its server's."""
    where = "WHERE guild_id = ? AND channel_id IN (?, ?) ORDER BY channel_id DESC"
    return await _load(db, where, guild_id, channel_id, SERVER_WIDE)


async def personal(db: Sql, user_id: int) -> Game | None:
    """A user's own game, which has their saved rolls and what they do outside any server."""
    return await in_channel(db, NO_SERVER, user_id)


async def open_personal(db: Sql, user_id: int) -> Game:
    game = await personal(db, user_id) or await create(db, NO_SERVER, user_id, Header())
    assert game, "nothing else can create it inside this transaction"
    return game


async def is_personal(db: Sql, game_id: int) -> bool:
    return bool(await db.execute_fetchall("SELECT 1 FROM game WHERE id = ? AND guild_id = ?", (game_id, NO_SERVER)))


async def last_run_by(db: Sql, gm_id: int) -> Game | None:
    return await _load(db, "JOIN gm_seat ON game_id = id WHERE user_id = ? ORDER BY used DESC", gm_id)


async def create(db: Sql, guild_id: int, channel_id: int, header: Header) -> Game | None:
    """None if there already is one."""
    for (game_id,) in await db.execute_fetchall(
        "INSERT INTO game (guild_id, channel_id, header) VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING id",
        (guild_id, channel_id, header.model_dump_json()),
    ):
        return Game(game_id, header, {})
    return None


async def entities(db: Sql, game_id: int) -> list[tuple[str, int, str]]:
    query = "SELECT kind, id, data FROM entity WHERE game_id = ? ORDER BY id, kind"
    return [(kind, entity_id, data) for kind, entity_id, data in await db.execute_fetchall(query, (game_id,))]


async def save_header(db: Sql, game: Game) -> None:
    await db.execute("UPDATE game SET header = ? WHERE id = ?", (game.header.model_dump_json(), game.id))


async def save_changes(db: Sql, game_id: int, changes: Sequence[Change]) -> None:
    if kept := [(game_id, change.kind, change.id, change.after) for change in changes if change.after is not None]:
        await db.executemany("REPLACE INTO entity (game_id, kind, id, data) VALUES (?, ?, ?, ?)", kept)
    if gone := [(game_id, change.kind, change.id) for change in changes if change.after is None]:
        await db.executemany("DELETE FROM entity WHERE game_id = ? AND kind = ? AND id = ?", gone)


async def note_use(db: Sql, game_id: int, gm_id: int) -> None:
    """Make this the game that the GM's DM commands are for."""
    await db.execute(
        "REPLACE INTO gm_seat (user_id, game_id, used)"
        " SELECT :gm, :game, coalesce(max(used), 0) + 1 FROM gm_seat WHERE user_id = :gm",
        {"gm": gm_id, "game": game_id},
    )


async def unseat(db: Sql, game_id: int, gm_id: int) -> None:
    await db.execute("DELETE FROM gm_seat WHERE user_id = ? AND game_id = ?", (gm_id, game_id))
