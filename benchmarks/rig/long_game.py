"""A database with one long campaign in it: some evenings are played, and the rest repeat them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import count, cycle, takewhile
from pathlib import Path

from benchmarks.rig.evenings import Campaign
from benchmarks.rig.tables import open_referee
from pulpbot.store.controls import MOST_CONTROLS
from pulpbot.store.entries import INSERT, SELECT, Row


async def play(path: Path, guild: int, evenings: int) -> None:
    async with open_referee(path) as referee:
        campaign = Campaign(referee, guild)
        await campaign.begin()
        for _ in range(evenings):
            await campaign.evening()


def _with_nights_from(first: int, rows: Iterator[Row]) -> Iterator[tuple[int, Row]]:
    nights, night = count(first), 0
    for row in rows:
        if row.heading:
            entry, night = row.entry(), next(nights)
            [message] = entry.messages
            card = message.card.model_copy(update={"title": message.card.title.replace(str(row.heading), str(night))})
            entry.messages = [message.model_copy(update={"card": card})]
            row = Row.of(entry, row.can_undo)
        yield night, row


def repeat(path: Path, evenings: int) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        rows = [Row(*row) for row in db.execute(f"{SELECT} WHERE id >= (SELECT min(id) FROM log WHERE heading = 1)")]
        played = max(row.heading or 0 for row in rows)
        later = takewhile(lambda pair: pair[0] <= evenings, _with_nights_from(played + 1, cycle(rows)))
        db.executemany(INSERT, ((*row[1:], 1) for _, row in later))
        db.execute("UPDATE entity SET data = json_set(data, '$.night', ?) WHERE kind = 'chronicle'", (evenings,))
        [(buttons,)] = db.execute("SELECT max(number) FROM control")
        for start in range(buttons, min(MOST_CONTROLS, buttons * evenings // played), buttons):
            db.execute(
                "INSERT INTO control SELECT hex(randomblob(8)), game_id, number + :start, kind, action, once, spent"
                " FROM control WHERE number <= min(:buttons, :most - :start)",
                {"start": start, "buttons": buttons, "most": MOST_CONTROLS},
            )


def log_bytes_an_entry(path: Path) -> float:
    """The pages that the log and its indexes take in the file."""
    with closing(sqlite3.connect(path)) as db:
        of_log = "SELECT name FROM sqlite_master WHERE tbl_name = 'log'"
        [(size,)] = db.execute(
            f"SELECT 1.0 * sum(pgsize) / (SELECT count(*) FROM log) FROM dbstat WHERE name IN ({of_log})"
        )
        return size


def contents(path: Path, guild: int) -> Iterator[object]:
    """All of a game that an export must carry, which is all but its buttons and channels."""
    with closing(sqlite3.connect(path)) as db:
        game = "game_id = (SELECT id FROM game WHERE guild_id = ?)"
        yield from db.execute(f"SELECT kind, id, json(data) FROM entity WHERE {game} ORDER BY kind, id", (guild,))
        for row in map(Row._make, db.execute(f"{SELECT} WHERE {game} ORDER BY id", (guild,))):
            left_out = {"channel_id": True, "messages": {"__all__": {"controls"}}}
            yield row.can_undo, row.undone, row.entry().model_dump_json(exclude=left_out)
