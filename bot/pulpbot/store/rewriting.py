"""Going through all the JSON in a database, to upgrade it or to find what is damaged."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pulpbot.core.action import Action
from pulpbot.core.messages import Card, Message
from pulpbot.core.state import Damaged, Entity, Header, Stored
from pulpbot.core.upgrades import Upgrader, as_text, current_version, edits_since
from pulpbot.store.entries import UPDATE, LogEntry, Row


class _Place(NamedTuple):
    # As an edit's path starts.
    family: str
    table: str
    column: str
    # The columns that find one row. The first is its game.
    key: tuple[str, ...]

    @property
    def one_row(self) -> str:
        return " AND ".join(f"{column} = ?" for column in self.key)


_PLACES = (
    _Place("header", "game", "header", ("id",)),
    _Place("entity", "entity", "data", ("game_id", "kind", "id")),
    _Place("action", "control", "action", ("game_id", "kind", "token")),
    _Place("message", "held_message", "message", ("game_id", "id")),
    _Place("card", "tracker", "card", ("game_id",)),
    _Place("entry", "log", "entry", ("game_id", "id")),
)
_UNREADABLE = (ValueError, KeyError, TypeError, zlib.error, Damaged)


def models() -> dict[str, type[Stored]]:
    """Everything that is stored, by its path. Entities and actions are known once the cogs are imported."""
    return {
        "header": Header,
        "message": Message,
        "card": Card,
        "entry": LogEntry,
        **{f"entity.{kind}": model for kind, model in Entity.kinds.items()},
        **{f"action.{kind}": model for kind, model in Action.kinds.items()},
    }


def json_version(db: sqlite3.Connection) -> int:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'json_format'").fetchall():
        return 1
    [(version,)] = db.execute("SELECT version FROM json_format")
    return int(version)


def _every_row(db: sqlite3.Connection) -> Iterator[tuple[_Place, tuple[str | int, ...], bytes]]:
    for game in db.execute("SELECT id FROM game").fetchall():
        for place in _PLACES:
            keys = f"SELECT {', '.join(place.key)} FROM {place.table} WHERE {place.key[0]} = ?"
            query = f"SELECT CAST({place.column} AS BLOB) FROM {place.table} WHERE {place.one_row}"
            for key in db.execute(keys, game).fetchall():
                yield from (
                    (place, key, stored) for (stored,) in db.execute(query, key).fetchall() if stored is not None
                )


def _upgraded(upgrader: Upgrader, place: _Place, key: tuple[str | int, ...], stored: bytes) -> tuple[str, str] | None:
    """Its kind, if it has one, and its text. None if there is no longer such a thing."""
    if place.family == "entry":
        # The first release did not compress them.
        return "", as_text(upgrader.entry(json.loads(stored if stored.startswith(b"{") else zlib.decompress(stored))))
    if "kind" not in place.key:
        return "", as_text(upgrader.plain(place.family, json.loads(stored)))
    named = upgrader.named(place.family, str(key[1]), json.loads(stored))
    return named and (named[0], as_text(named[1]))


def upgrade(db: sqlite3.Connection) -> None:
    """It also works out the log's other columns afresh. A damaged row stays as it is, to be named when it is met."""
    upgrader = Upgrader(edits_since(json_version(db)))
    for place, key, stored in _every_row(db):
        with suppress(*_UNREADABLE):
            _replace(db, place, key, _upgraded(upgrader, place, key, stored))
    db.execute("UPDATE json_format SET version = ?", (current_version(),))


def _replace(db: sqlite3.Connection, place: _Place, key: tuple[str | int, ...], new: tuple[str, str] | None) -> None:
    if new is None:
        db.execute(f"DELETE FROM {place.table} WHERE {place.one_row}", key)
    elif place.family == "entry":
        [flags] = db.execute(f"SELECT can_undo, undone, imported FROM log WHERE {place.one_row}", key)
        db.execute(UPDATE, (*Row.of(LogEntry.from_stored(new[1]), *flags)[1:], key[1]))
    elif "kind" in place.key:
        db.execute(f"UPDATE {place.table} SET kind = ?, {place.column} = ? WHERE {place.one_row}", (*new, *key))
    else:
        db.execute(f"UPDATE {place.table} SET {place.column} = ? WHERE {place.one_row}", (new[1], *key))


def damage_in(db: sqlite3.Connection) -> Iterator[str]:
    """Names each row that would not open, in a database of this release or an earlier one. It changes nothing."""
    upgrader, known = Upgrader(edits_since(json_version(db))), models()
    for place, key, stored in _every_row(db):
        try:
            if new := _upgraded(upgrader, place, key, stored):
                opened = known[f"{place.family}.{new[0]}".rstrip(".")].from_stored(new[1])
                if isinstance(opened, LogEntry):
                    Row.of(opened, can_undo=False).whole_entry()
        except _UNREADABLE:
            [(server,)] = db.execute("SELECT guild_id FROM game WHERE id = ?", key[:1])
            yield f"{' '.join(map(str, (place.table, *key[1:])))} of game {key[0]}, in server {server}"
