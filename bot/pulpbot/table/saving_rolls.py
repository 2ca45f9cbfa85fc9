"""`/macro`. Saved rolls belong to no table, so these leave the game's log, and its undo, alone."""

from pulpbot.core.messages import Card
from pulpbot.core.state import Game, Header
from pulpbot.core.turn import Turn
from pulpbot.referee.store_action import StoreAction
from pulpbot.store import games
from pulpbot.store.connection import Connection
from pulpbot.table.saved_rolls import EXAMPLE, Macro, macro_called, macro_names, save_macro
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines

NONE_SAVED = f"You have no saved rolls. Save one: {EXAMPLE}."


async def macros_of(db: Connection, user_id: int) -> list[Macro]:
    personal = await games.in_channel(db, games.NO_SERVER, user_id)
    return sorted(personal.all(Macro), key=lambda macro: macro.name.casefold()) if personal else []


async def _personal_game(db: Connection, user_id: int) -> Game:
    personal = await games.in_channel(db, games.NO_SERVER, user_id)
    personal = personal or await games.create(db, games.NO_SERVER, user_id, Header())
    assert personal, "nothing else can create it inside this transaction"
    return personal


class SaveMacro(StoreAction):
    anywhere = True

    name: str
    notation: str

    async def run(self, turn: Turn, db: Connection) -> None:
        personal = await _personal_game(db, turn.caller.user_id)
        turn.show(save_macro(turn, personal, self.name, self.notation))
        await games.save_header(db, personal)
        await games.save_changes(db, personal.id, personal.changes())


class ListMacros(StoreAction):
    anywhere = True

    async def run(self, turn: Turn, db: Connection) -> None:
        macros = await macros_of(db, turn.caller.user_id)
        turn.show(Card(title="Your saved rolls", text=lines(*map(str, macros))) if macros else NONE_SAVED)


class DeleteMacro(StoreAction):
    anywhere = True

    name: str

    async def run(self, turn: Turn, db: Connection) -> None:
        personal = await _personal_game(db, turn.caller.user_id)
        macros = personal.all(Macro)
        if not macros:
            raise Refusal(NONE_SAVED)
        macro = macro_called(macros, self.name) or macro_names(macros).pick(self.name, "saved roll")
        personal.remove(macro)
        await games.save_changes(db, personal.id, personal.changes())
        turn.show(f"Deleted {macro}")
