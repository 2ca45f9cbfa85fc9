"""`/case close`, which reads the log to offer the case's secret rolls for revealing."""

from pulpbot.core.action import GMAction
from pulpbot.core.messages import GM, Button, Card, Menu, Option
from pulpbot.core.revealing import reveal_button
from pulpbot.core.turn import Turn
from pulpbot.referee.store_action import StoreAction
from pulpbot.store import log
from pulpbot.store.connection import Connection
from pulpbot.store.log import LogEntry
from pulpbot.systems.crimefighters.cases.beats import RollForCase
from pulpbot.systems.crimefighters.cases.closing import close_case
from pulpbot.systems.crimefighters.cases.start import StartCase
from pulpbot.systems.crimefighters.checks.searching import RollSearch
from pulpbot.systems.crimefighters.checks.skill_check import SkillCheck
from pulpbot.systems.crimefighters.luck import RollLongShot
from pulpbot.table.rolls import SecretRoll
from pulpbot.words.text import lines, small

MOST_ROLLS = 25
_PAGE = 200
# Only these are offered. The rest of the inbox holds secrets that outlive a case, such as contact ratings.
_WHOLE = (SecretRoll.stored_as, SkillCheck.stored_as, RollSearch.stored_as, RollLongShot.stored_as)


def _roll_in(entry: LogEntry) -> str:
    told = next((message.card.text for message in entry.messages if message.audience == GM), "")
    if entry.action == RollForCase.stored_as:
        return told.split("\n")[0]
    return " · ".join(told.split("\n")) if entry.action in _WHOLE and entry.secret_dice else ""


async def _secret_rolls(db: Connection, game_id: int) -> list[str]:
    """The latest since the case began, oldest first."""
    rolls: list[str] = []
    oldest = None
    while page := await log.before(db, game_id, oldest, _PAGE):
        for entry in (row.entry() for row in page.values() if not row.undone):
            if entry.action == StartCase.stored_as or len(rolls) == MOST_ROLLS:
                return rolls[::-1]
            rolls += filter(None, [_roll_in(entry)])
        oldest = min(page)
    return rolls[::-1]


class CloseCase(StoreAction):
    gm_only = True

    async def run(self, turn: Turn, db: Connection) -> None:
        rolls = await _secret_rolls(db, turn.game.id)
        offer = Button(label="Secret rolls…", action=OfferSecretRolls(rolls=tuple(rolls)))
        close_case(turn, *[offer] * bool(rolls))


class OfferSecretRolls(GMAction):
    # Already Markdown.
    rolls: tuple[str, ...]
    # With none picked, all are offered.
    picked: tuple[int, ...] = ()

    def resolve(self, turn: Turn) -> None:
        chosen = lines(*(roll for place, roll in enumerate(self.rolls) if place in self.picked or not self.picked))
        options = tuple(
            Option(label=roll.replace("*", "").replace("\\", ""), value=str(place))
            for place, roll in enumerate(self.rolls)
        )
        turn.show(
            lines(chosen, small("Only you see this. Reveal them, or choose only some.")),
            Menu(label="Choose only some", options=options, several=True, action=self),
            reveal_button(Card(title="The secret rolls", text=chosen), "Reveal these"),
            replaces=bool(self.picked),
        )
