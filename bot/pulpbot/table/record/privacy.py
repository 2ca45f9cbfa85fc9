"""`/privacy`: what is kept about a user, a copy of it, and erasing it."""

import json
from collections.abc import AsyncIterator
from typing import Any

from pulpbot.core.action import Action
from pulpbot.core.messages import TABLE, Button, Card
from pulpbot.core.turn import Asker, Turn
from pulpbot.core.upgrades import current_version
from pulpbot.referee.store_action import Export, StoreAction
from pulpbot.store import games, staging, users
from pulpbot.store.connection import Connection
from pulpbot.store.database import Database
from pulpbot.store.entries import LogEntry
from pulpbot.store.servers import GRACE
from pulpbot.table.character_files import take_away
from pulpbot.table.record.access import Access
from pulpbot.table.record.spool import Spool
from pulpbot.table.record.story import Reader
from pulpbot.table.saved_rolls import Macro
from pulpbot.words.text import counted, lines, mention
from pulpbot.world.sheets import Sheet

_KEPT = f"""I keep your Discord id and display name, your characters and macros, and what your commands did. \
I cannot read your chat.

A game's GM can read its secrets and export it, but for your `only-me` rolls. Whoever hosts me can read everything.

A server's games are erased {GRACE.days} days after it removes me."""

_ERASING = """Erase your data from **every game, in every server**? This cannot be undone.

**Goes:** your characters, macros and name, the log of what you did as a player, and whatever was told to you alone.
**Stays:** what others did, which may name your characters, and what you did as GM, without your name."""


class ShowPrivacy(Action):
    anywhere = True

    def resolve(self, turn: Turn) -> None:
        turn.show(
            Card(title="Your data", text=_KEPT),
            Button(label="Get my data", action=SendOwnData(), style="main"),
            Button(label="Erase my data", action=AskToErase(), style="danger"),
            replaces=True,
        )


class SendOwnData(Export):
    async def read(self, turn: Turn, database: Database) -> None:
        user_id, file, comma = turn.caller.user_id, Spool("my-data.json"), ""
        async with database.reading_at_length() as db:
            found = await users.games_of(db, user_id)
        file.write(f'{{"format": "pulpbot-user", "version": {current_version()}, "user_id": "{user_id}", "games": [')
        for guild_id, game in found:
            if guild_id != games.STAGING:
                async for text in _in_game(Access(Asker(game, turn.caller), database), guild_id, comma):
                    file.write(text)
                    comma = ","
        file.write("\n]}\n")
        file.show(turn, "Here is your data from every game, without any GM's secrets.", "Your data")


async def _in_game(access: Access, guild_id: int, comma: str) -> AsyncIterator[str]:
    game, user_id = access.asker.game, access.asker.caller.user_id
    held = {
        "is_gm": access.asker.is_gm,
        "characters": [take_away(sheet) for sheet in game.sound(Sheet) if sheet.owner == user_id],
        "macros": {macro.name: macro.notation for macro in game.sound(Macro)},
    }
    log = _their_log(access)
    first = await anext(log, "")
    # A game that names them only in a secret must not show even as an empty one.
    if first or any(held.values()):
        server = {"server_id": str(guild_id) if guild_id != games.NO_SERVER else None}
        yield f'{comma}\n{json.dumps(server | held, ensure_ascii=False)[:-1]}, "log": [\n{first}'
        async for told in log:
            yield f",\n{told}"
        yield "\n]}"


async def _their_log(access: Access) -> AsyncIterator[str]:
    user_id = access.asker.caller.user_id
    async for _, entry in access.entries():
        if told := _told(user_id, entry):
            yield json.dumps(told, ensure_ascii=False)


def _told(user_id: int, entry: LogEntry) -> dict[str, Any] | None:
    """What they saw of their own commands, and of others' that addressed or mentioned them."""
    own = entry.actor_id == user_id
    texts = [
        message.card.markdown
        for message in entry.messages
        if Reader(user_id).may_read(message, entry)
        and (own or message.audience != TABLE or mention(user_id) in message.card.markdown)
    ]
    return {"your_name": entry.actor_name if own else None, "messages": texts} if texts else None


class AskToErase(Action):
    def resolve(self, turn: Turn) -> None:
        turn.show(
            Card(title="Erase your data", text=_ERASING),
            Button(label="Erase everything", action=EraseOwnData(), style="danger", once=True),
            Button(label="Cancel", action=ShowPrivacy()),
            replaces=True,
        )


class EraseOwnData(StoreAction):
    slow = True
    erases = True

    async def run(self, turn: Turn, db: Connection) -> None:
        user_id, chairs = turn.caller.user_id, 0
        for guild_id, game in await users.games_of(db, user_id):
            if guild_id in (games.NO_SERVER, games.STAGING):
                await staging.discard(db, game.id)
            else:
                await users.begin_erasure(db, game, user_id)
                chairs += user_id in game.header.gms
        still_gm = (
            f"You are the only GM of {counted(chairs, 'game')}, so I keep your id there, or anyone could take the "
            "chair and its secrets. Use `/game delete`, or `/gm handover` and then erase again."
        )
        turn.show(lines("Your data is erased. Messages already in Discord stay there.", still_gm * (chairs > 0)))
