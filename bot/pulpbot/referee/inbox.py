"""Everything the GM has been told in secret, whether or not the DM arrived."""

from pulpbot.core.messages import GM, Button, Card, Menu
from pulpbot.core.turn import Turn
from pulpbot.referee.store_action import StoreAction
from pulpbot.store import controls, log
from pulpbot.store.connection import Connection
from pulpbot.words.text import dotted, escape, lines, small

PAGE = 6


async def _is_spent(db: Connection, control: Menu | Button) -> bool:
    stored = await controls.find(db.inline, control.token) if control.once else None
    return stored is not None and stored.spent


class ShowInbox(StoreAction):
    gm_only = True

    before: int | None = None

    async def run(self, turn: Turn, db: Connection) -> None:
        found = await log.inbox(db, turn.game.id, self.before, PAGE + 1)
        if not found:
            turn.show("Your inbox is empty. Secret rolls and events will be kept here: try `/gm roll d100`.")
            return
        items: list[str] = []
        buttons: list[Menu | Button] = []
        for number, row in enumerate(found[:PAGE], 1):
            entry, undone = row.entry(), row.undone
            secrets = [message for message in entry.messages if message.audience == GM]
            offered = [control for message in secrets for control in message.controls if not undone]
            used = [control for control in offered if await _is_spent(db, control)]
            marks = ("revealed" if control.label == "Reveal" else f"{control.label}: done" for control in used)
            heading = dotted(f"#{number}", f"<t:{int(entry.at.timestamp())}:R>", "undone" * undone, *map(escape, marks))
            items.append(lines(small(heading), *(message.card.markdown for message in secrets)))
            buttons += [
                control.model_copy(update={"label": f"{control.label} #{number}"})
                for control in offered
                if control not in used
            ]
        if len(found) > PAGE:
            buttons.append(Button(label="Older", action=ShowInbox(before=found[PAGE - 1].id)))
        turn.show(Card(title="GM inbox, newest first", text="\n\n".join(items)), *buttons)
