"""Private messages that a closed DM turned away."""

from collections.abc import Iterable

from pulpbot.core.messages import Message, note
from pulpbot.store.connection import Sql


async def hold(db: Sql, game_id: int, user_id: int, messages: Iterable[Message]) -> None:
    await db.executemany(
        "INSERT INTO held_message (game_id, user_id, message) VALUES (?, ?, ?)",
        [(game_id, user_id, message.model_dump_json()) for message in messages],
    )


async def collect(db: Sql, game_id: int, user_id: int) -> list[Message]:
    # There is hardly ever one, and looking costs much less than `DELETE ... RETURNING`.
    theirs = "FROM held_message WHERE game_id = ? AND user_id = ?"
    if rows := await db.execute_fetchall(f"SELECT message {theirs} ORDER BY id", (game_id, user_id)):
        await db.execute(f"DELETE {theirs}", (game_id, user_id))
    return [_opened(message) for (message,) in rows]


def _opened(text: str) -> Message:
    try:
        return Message.from_stored(text)
    except ValueError:
        return note("A message that was waiting for you is damaged, and lost. `/log recent` may still have it.")
