"""`/privacy`: what is kept about a user, a copy of it, and erasing it."""

import json
from dataclasses import dataclass
from functools import partial
from typing import Any

from pulpbot.game.action import Action
from pulpbot.game.character_files import take_away
from pulpbot.game.json_files import VERSION
from pulpbot.game.macros import Macro
from pulpbot.game.messages import TABLE, Attachment, Button, Card
from pulpbot.game.sheets import Sheet
from pulpbot.game.state import Game
from pulpbot.game.text import counted, lines, mention
from pulpbot.game.turn import Turn
from pulpbot.referee.errand import Errand, Export
from pulpbot.referee.record.story import Reader
from pulpbot.store import games, log, staging, users
from pulpbot.store.connection import Connection
from pulpbot.store.servers import GRACE

_KEPT = f"""I keep your Discord id and display name, your characters and macros, and what your commands did. \
I cannot read your chat.

A game's GM can read its secrets and export all of it. Whoever hosts me can read everything.

A server's games are erased {GRACE.days} days after it removes me."""

_ERASING = """Erase your data from **every game, in every server**? This cannot be undone.

**Goes:** your characters, macros and name, the log of what you did as a player, and whatever was told to you alone.
**Stays:** what others did, which may name your characters, and what you did as GM, without your name.

In those games, nothing done before now can be undone."""


class ShowPrivacy(Action):
    anywhere = True

    def resolve(self, turn: Turn) -> None:
        turn.show(
            Card(title="Your data", text=_KEPT),
            Button(label="Get my data", action=SendOwnData(), style="main"),
            Button(label="Erase my data", action=AskToErase(), style="danger"),
            replaces=True,
        )


@dataclass(frozen=True)
class _Holding:
    guild_id: int
    game: Game
    rows: list[log.Row]


class SendOwnData(Export):
    async def run(self, turn: Turn, db: Connection) -> None:
        user_id = turn.caller.user_id
        holdings = [
            _Holding(guild_id, game, await log.naming(db, game.id, user_id))
            for guild_id, game in await users.games_of(db, user_id)
            if guild_id != games.STAGING
        ]
        file = Attachment("my-data.json", partial(_own_data, user_id, holdings), "Your data")
        turn.show("Here is your data from every game, without any GM's secrets.", files=(file,))


def _own_data(user_id: int, holdings: list[_Holding]) -> bytes:
    found = [_in_game(user_id, holding) for holding in holdings]
    # A game that names them only in a secret must not show even as an empty one.
    shown = [game for game in found if game["is_gm"] or game["characters"] or game["macros"] or game["log"]]
    data = {"format": "pulpbot-user", "version": VERSION, "user_id": str(user_id), "games": shown}
    return json.dumps(data, indent=2, ensure_ascii=False).encode()


def _in_game(user_id: int, holding: _Holding) -> dict[str, Any]:
    game = holding.game
    return {
        "server_id": str(holding.guild_id) if holding.guild_id != games.NO_SERVER else None,
        "is_gm": user_id in game.header.gms,
        "characters": [take_away(sheet) for sheet in game.all(Sheet) if sheet.owner == user_id],
        "macros": {macro.name: macro.notation for macro in game.all(Macro)},
        "log": [told for row in holding.rows if (told := _told(user_id, row.entry()))],
    }


def _told(user_id: int, entry: log.LogEntry) -> dict[str, Any] | None:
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


class EraseOwnData(Errand):
    slow = True
    erases = True

    async def run(self, turn: Turn, db: Connection) -> None:
        user_id, chairs = turn.caller.user_id, 0
        for guild_id, game in await users.games_of(db, user_id):
            if guild_id in (games.NO_SERVER, games.STAGING):
                await staging.discard(db, game.id)
            else:
                await users.erase_from(db, game, user_id)
                chairs += user_id in game.header.gms
        still_gm = (
            f"You are the only GM of {counted(chairs, 'game')}, so I keep your id there, or anyone could take the "
            "chair and its secrets. Use `/game delete`, or `/gm handover` and then erase again."
        )
        turn.show(lines("Your data is erased. Messages already in Discord stay there.", still_gm * (chairs > 0)))
