"""`/log recent` and `/log export`."""

from collections.abc import Iterator
from typing import Literal

from pulpbot.game.chronicle import Chronicle
from pulpbot.game.messages import Attachment, Card
from pulpbot.game.refusal import Refusal
from pulpbot.game.text import dotted, lines, one_line, small
from pulpbot.game.turn import Turn
from pulpbot.referee.errand import Errand, Export
from pulpbot.referee.record.forum import forum_post
from pulpbot.referee.record.page import web_page
from pulpbot.referee.record.story import Event, Heading, Reader, parts_of, story_of
from pulpbot.store import log
from pulpbot.store.connection import Connection

Format = Literal["markdown", "html"]

_BATCH = 50


class ShowRecent(Errand):
    count: int = 5

    async def run(self, turn: Turn, db: Connection) -> None:
        reader = Reader(turn.caller.user_id, has_secrets=turn.is_gm)
        parts: list[Heading | Event] = []
        oldest = None
        # It reads on until it has enough, so that a run of secrets does not shorten a player's list.
        while len(parts) < self.count and (rows := await log.before(db, turn.game.id, oldest, _BATCH)):
            oldest = min(rows)
            for row in rows.values():
                parts[:0] = parts_of(row.entry(), bool(row.undone), reader)
        text = "\n\n".join(lines(*_told(part)) for part in parts[-self.count :])
        turn.show(Card(title="The log, newest last", text=text or "Nothing yet. Start it off: `/log scene`."))


def _told(part: Heading | Event) -> Iterator[str]:
    if isinstance(part, Heading):
        yield f"### {part.label}{': ' * bool(part.title)}{part.title}"
        return
    yield small(dotted(part.by, "later undone" * part.undone))
    for passage in part.passages:
        yield lines(small(passage.only_for and f"🔒 {passage.only_for}"), passage.text)


class ExportLog(Export):
    format: Format = "markdown"
    secrets: bool = False
    night: int | None = None
    title: str = ""

    async def run(self, turn: Turn, db: Connection) -> None:
        if self.secrets and not turn.is_gm:
            raise Refusal("Only the GM can export the secrets. Leave out `secrets` for everything you have seen.")
        tonight = turn.game.one(Chronicle).night
        if self.night is not None and self.night > tonight:
            latest = f"The latest is night {tonight}" if tonight else "`/log night` starts the first"
            raise Refusal(f"There has been no night {self.night}. {latest}. Leave out `night` for the whole log.")
        if self.secrets:
            reader, remark = Reader(turn.caller.user_id, True), "with **every secret**. Keep it from your players."
        elif turn.is_gm:
            reader, remark = Reader(None), "as the table saw it, safe to share. `secrets:true` adds the rest."
        else:
            reader, remark = Reader(turn.caller.user_id), "as you saw it, with anything told to you alone."
        rows = await log.whole(db, turn.game.id)
        write, extension = (web_page, "html") if self.format == "html" else (forum_post, "md")
        title = one_line(self.title) or "The Story So Far"
        night = f"-night-{self.night}" if self.night else ""
        file = Attachment(
            f"log{night}{'-secrets' * self.secrets}.{extension}",
            lambda: write(story_of(rows, reader, self.night), title).encode(),
            "The game's log",
        )
        turn.show(f"Here is the log {remark}", files=(file,))
