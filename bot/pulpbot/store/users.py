"""One user's data, across every game."""

import asyncio
import re

from pulpbot.game.state import Change, Entity, Game
from pulpbot.store import games, staging
from pulpbot.store.connection import Connection
from pulpbot.store.log import LogEntry, Row

ERASED_NAME = "someone"


async def games_of(db: Connection, user_id: int) -> list[tuple[int, Game]]:
    """Each game that has anything of theirs, with its server."""
    rows = await db.execute_fetchall(
        "SELECT guild_id, id FROM game WHERE id IN ("
        " SELECT game_id FROM log WHERE actor_id = :user"
        " UNION SELECT game_id FROM named_in_log WHERE user_id = :user"
        " UNION SELECT game_id FROM held_message WHERE user_id = :user"
        " UNION SELECT game_id FROM gm_seat WHERE user_id = :user"
        " UNION SELECT id FROM game WHERE guild_id = :none AND channel_id = :user) ORDER BY id",
        {"user": user_id, "none": games.NO_SERVER},
    )
    return [(guild_id, game) for guild_id, game_id in rows if (game := await games.by_id(db, game_id))]


def belongs_to(entity: Entity, user_id: int) -> bool:
    return user_id in (entity.id, getattr(entity, "owner", None))


async def erase_from(db: Connection, game: Game, user_id: int) -> None:
    """All but a sole GM's chair: left empty, it would give the secrets to whoever claimed it first."""
    keys = {"game": game.id, "user": user_id}
    await _erase_entities(db, game, user_id)
    await _erase_from_log(db, game.id, user_id)
    await db.execute("DELETE FROM named_in_log WHERE game_id = :game AND user_id = :user", keys)
    await db.execute("DELETE FROM control WHERE game_id = :game AND instr(action, :user)", keys)
    await db.execute(
        "DELETE FROM held_message WHERE game_id = :game AND (user_id = :user OR instr(message, :user))", keys
    )
    await staging.unstage(db, game.id)
    if user_id in game.header.gms and len(game.header.gms) > 1:
        game.header.gms.remove(user_id)
        await games.save_header(db, game)
        await games.unseat(db, game.id, user_id)


def _anonymous(text: str, user_id: int) -> str:
    return re.sub(rf"(?<![0-9]){user_id}(?![0-9])", "0", text.replace(f"<@{user_id}>", ERASED_NAME))


async def _erase_entities(db: Connection, game: Game, user_id: int) -> None:
    changes = [
        Change(entity.kind, entity.id, text, None if belongs_to(entity, user_id) else _anonymous(text, user_id))
        for entity in game.all(Entity)
        if str(user_id) in (text := entity.model_dump_json())
    ]
    await games.save_changes(db, game.id, changes)


async def _erase_from_log(db: Connection, game_id: int, user_id: int) -> None:
    """What they did as a player goes. What they did as GM is the table's story, and stays without their name."""
    keys = {"game": game_id, "user": user_id}
    await db.execute(
        "DELETE FROM log WHERE game_id = :game AND actor_id = :user AND NOT json_extract(entry, '$.by_gm')", keys
    )
    # Undoing an older change could bring back what is erased.
    await db.execute("UPDATE log SET can_undo = 0 WHERE game_id = :game AND can_undo", keys)
    rows = await db.execute_fetchall("SELECT id, entry FROM log WHERE game_id = :game AND instr(entry, :user)", keys)
    kept = await asyncio.to_thread(lambda: [(row_id, _without(text, user_id)) for row_id, text in rows])
    await db.executemany(
        "UPDATE log SET actor_id = ?, entry = ? WHERE id = ?", [(row.actor_id, row.text, id_) for id_, row in kept]
    )


def _without(text: str, user_id: int) -> Row:
    entry = LogEntry.model_validate_json(text)
    entry.messages = [message for message in entry.messages if message.audience.user_id != user_id]
    entry.changes = [change for change in entry.changes if str(user_id) not in f"{change.before}{change.after}"]
    if entry.actor_id == user_id:
        entry.actor_id, entry.actor_name = 0, ERASED_NAME
    if not entry.messages:
        # It may repeat a whisper.
        entry.receipt = ""
    row = Row.of(entry, can_undo=False)
    return row._replace(text=_anonymous(row.text, user_id))
