"""Actions that need more of the database than their game's state."""

from typing import ClassVar

from pulpbot.core.action import Action
from pulpbot.core.turn import Turn
from pulpbot.store.connection import Connection
from pulpbot.store.database import Database


class StoreAction(Action):
    """Runs in the command's transaction, in place of `resolve`."""

    can_undo: ClassVar[bool] = True
    # It erases data, perhaps the game itself, so nothing is saved after it: no log entry, seat or button.
    erases: ClassVar[bool] = False

    async def run(self, turn: Turn, db: Connection) -> None:
        raise NotImplementedError

    async def afterwards(self, database: Database, game_id: int) -> Action | None:
        """Work too long for one transaction, between the commit and the reply. An action it returns is played next."""
        return None


class View(StoreAction):
    """Shows the log. That can take long and can mean asking Discord, so it is done after the transaction."""

    async def run(self, turn: Turn, db: Connection) -> None:
        pass

    async def read(self, turn: Turn, database: Database) -> None:
        raise NotImplementedError


class Export(View):
    """It may read a whole log, and saves nothing."""

    slow = True
