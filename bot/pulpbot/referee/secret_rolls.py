"""Reading the GM's secret rolls back from the log."""

from pulpbot.core.messages import GM, MENU_OPTIONS
from pulpbot.core.secret_rolls import EarlierRoll, ReviewsSecretRolls
from pulpbot.store import log
from pulpbot.store.connection import Connection

_PAGE = 200


async def secret_rolls_for(action: ReviewsSecretRolls, db: Connection, game_id: int) -> list[EarlierRoll]:
    rolls: list[EarlierRoll] = []
    oldest = None
    while page := await log.before(db, game_id, oldest, _PAGE):
        for entry in (row.entry() for row in page.values() if not row.undone):
            if entry.action == action.since or len(rolls) == MENU_OPTIONS:
                return rolls[::-1]
            told = next((message.card.text for message in entry.messages if message.audience == GM), "")
            if told and entry.secret_dice and entry.action in action.made_by:
                rolls.append(EarlierRoll(entry.action, told))
        oldest = min(page)
    return rolls[::-1]
