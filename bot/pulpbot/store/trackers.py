"""The one message in each game that is edited in place. It is not game state, so undo leaves it alone."""

from dataclasses import dataclass

from pulpbot.core.messages import Card
from pulpbot.store.connection import Sql


@dataclass
class Tracker:
    # None once its scene is over.
    card: Card | None
    # The channel and message that show it.
    posted: tuple[int, int] | None
    # Changes whenever its picture does. Empty if it has none.
    picture: str = ""


async def update(db: Sql, game_id: int, card: Card | None, picture: str = "") -> bool:
    """Whether that was a change."""
    rows = await db.execute_fetchall(
        "INSERT INTO tracker (game_id, card, picture) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET card = excluded.card, picture = excluded.picture"
        " WHERE card IS NOT excluded.card OR picture != excluded.picture RETURNING 1",
        (game_id, card and card.model_dump_json(), picture),
    )
    return bool(rows)


async def find(db: Sql, game_id: int) -> Tracker | None:
    query = "SELECT card, channel_id, message_id, picture FROM tracker WHERE game_id = ?"
    for card, channel_id, message_id, picture in await db.execute_fetchall(query, (game_id,)):
        return Tracker(card and Card.model_validate_json(card), message_id and (channel_id, message_id), picture)
    return None


async def move(db: Sql, game_id: int, posted: tuple[int, int] | None) -> None:
    query = "UPDATE tracker SET channel_id = ?, message_id = ? WHERE game_id = ?"
    await db.execute(query, (*(posted or (None, None)), game_id))
