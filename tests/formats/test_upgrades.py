"""A database that the first release wrote in mid-fight, and a rename carried through everything that is stored."""

import json
import re
import shutil
import sqlite3
import zlib
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from pulpbot.core import upgrades
from pulpbot.core.turn import Caller
from pulpbot.core.upgrades import convert, fill, remove, rename
from pulpbot.dice.source import DiceCup
from pulpbot.referee.referee import Referee
from pulpbot.referee.requests import Press
from pulpbot.referee.undo import Undo
from pulpbot.store import games, rewriting
from pulpbot.store.database import Database
from pulpbot.store.errors import DatabaseError
from pulpbot.store.schema import bring_up_to_date
from pulpbot.systems.crimefighters.cases.progress import running_case
from tests.play import open_game
from tests.table.record.files import fetched, saved

HERE = Path(__file__).parent
# What the data is made to look as if it had been called, and the edits that then bring it up to date.
OLD_KINDS = {"character": "person", "NextStep": "Tick", "UseFear": "Scare"}
OLD_FIELDS = {"mental_aptitude": "wits", "moment": "instant", "others": "crowd", "audience": "to", "gms": "masters"}
EDITS = [
    rename("entity.person", "character"),
    rename("entity.character.wits", "mental_aptitude"),
    rename("action.Tick", "NextStep"),
    rename("action.NextStep.instant", "moment"),
    rename("action.Scare", "UseFear"),
    rename("action.UseFear.crowd", "others"),
    rename("message.to", "audience"),
    rename("entry.messages.*.to", "audience"),
    rename("header.masters", "gms"),
]
COLUMNS = {"game": "header", "entity": "data", "control": "action", "held_message": "message", "log": "entry"}


def with_old_names(text):
    """By plain search and replace, at any depth of quoting, so that it owes nothing to the code under test."""
    for now, then in OLD_KINDS.items():
        text = re.sub(rf'(?<="){now}(?=\\*"[,}}])', then, text)
    for now, then in OLD_FIELDS.items():
        text = re.sub(rf'(?<="){now}(?=\\*":)', then, text)
    return text


def give_old_names(path):
    def renamed(stored):
        if isinstance(stored, str):
            return with_old_names(stored)
        return zlib.compress(with_old_names(zlib.decompress(stored).decode()).encode())

    with closing(sqlite3.connect(path)) as db, db:
        db.create_function("renamed", 1, renamed)
        for table, column in COLUMNS.items():
            changed = db.execute(f"UPDATE {table} SET {column} = renamed({column}) WHERE {column} != renamed({column})")
            assert changed.rowcount
        for table in ("entity", "control"):
            db.executemany(f"UPDATE {table} SET kind = ?2 WHERE kind = ?1", OLD_KINDS.items())


def rows(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def damage(path):
    with closing(sqlite3.connect(path)) as db:
        return list(rewriting.damage_in(db))


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(HERE / "mid_fight" / "v1.sqlite", tmp_path / "game.db"))


@asynccontextmanager
async def refereed(path):
    database = await Database.open(path)
    [(guild, header)] = rows(path, "SELECT guild_id, header FROM game")
    referee, header = Referee(database, DiceCup(), lambda: datetime.now(UTC)), json.loads(header)

    async def say(request, user_id=header["gms"][0]):
        outcome = await referee.run(Caller(user_id, guild_id=guild, channel_id=header["table"]), request)
        return "\n".join(message.card.markdown for message in outcome.messages)

    try:
        yield say
    finally:
        await database.close()


async def test_a_fight_that_the_first_release_saved_plays_on_by_its_buttons_and_undoes_to_nothing(path):
    assert damage(path) == []
    async with refereed(path) as say:
        [(vera,)] = rows(path, "SELECT user_id FROM held_message")
        [(token,)] = rows(path, "SELECT token FROM control WHERE kind = 'NextStep' ORDER BY number DESC LIMIT 1")
        [(roll,)] = rows(path, "SELECT token FROM control WHERE kind = 'Roll'")
        assert "You smell gas" in await say(Press(roll), vera)
        assert "Second 2" in await say(Press(token))
        for _ in rows(path, "SELECT 1 FROM log WHERE can_undo"):
            [(newest,)] = rows(path, "SELECT max(id) FROM log WHERE can_undo AND NOT undone")
            assert "Undone" in await say(Undo(entry_id=newest))
    assert rows(path, "SELECT * FROM entity") == []
    assert rows(path, "SELECT log_bytes FROM game") == rows(path, "SELECT sum(length(entry)) FROM log")
    assert rows(f"{path}.version-1", "PRAGMA user_version") == [(1,)]


async def test_a_case_that_the_first_release_started_still_finds_its_cast(path):
    database = await Database.open(path)
    async with database.reading() as db:
        game = await games.by_id(db, 1)
    await database.close()
    names = ["Søren", "Guard 🔵", "राम"]
    progress = running_case(game)[1]
    assert [person.name for person in progress.people(game, names)] == names
    assert [person.name for person in progress.whole_cast(game)] == names


@pytest.mark.parametrize("packed", [False, True], ids=["from the first release", "from this one"])
def test_a_rename_reaches_entities_images_buttons_waiting_actions_and_held_messages(path, packed, monkeypatch):
    expected = Path(shutil.copy(path, path.with_name("expected.db")))
    bring_up_to_date(expected)
    if packed:
        bring_up_to_date(path)
    give_old_names(path)
    assert {fault.split()[0] for fault in damage(path)} == set(COLUMNS)
    assert "Scare" in str(rows(path, "SELECT data FROM entity WHERE kind = 'fight'"))
    monkeypatch.setattr(upgrades, "UPGRADES", [*upgrades.UPGRADES, EDITS])
    bring_up_to_date(path)
    assert damage(path) == []

    def meaning(stored):
        """JSON within JSON is opened too, since a renamed field may move."""
        if isinstance(stored, bytes):
            return meaning(zlib.decompress(stored).decode())
        if isinstance(stored, str) and stored.startswith("{"):
            return meaning(json.loads(stored))
        if isinstance(stored, dict):
            return {name: meaning(value) for name, value in stored.items()}
        return [meaning(item) for item in stored] if isinstance(stored, list | tuple) else stored

    for table in COLUMNS:
        query = f"SELECT {'header' if table == 'game' else '*'} FROM {table}"
        assert meaning(rows(path, query)) == meaning(rows(expected, query))
    monkeypatch.undo()
    with pytest.raises(DatabaseError, match="newer Pulpbot"):
        bring_up_to_date(path)


async def test_a_rename_reaches_older_exports(tmp_path, monkeypatch):
    async def imported(db, disguise):
        game_file, hero = (disguise((HERE / "v1" / name).read_text("utf-8")) for name in ("game.json", "hero.json"))
        async with open_game(tmp_path / db) as game:
            await game.play(f"gm> /gm claim\ngm> /game import file:{saved(tmp_path, game_file.encode())}")
            await game.play(f"p3> /character import file:{saved(tmp_path, hero.encode())} name:Twin")
            await game.play("gm> /undo\n" * 4 + "gm> /gm screen")
            await game.play(f"p3> /character import file:{saved(tmp_path, hero.encode())} name:Twin")
            return json.loads(await fetched(game, "gm> /game export"))["entities"]

    expected = await imported("expected.db", str)
    assert {"Zoë", "Twin"} <= {entity["data"].get("name") for entity in expected}
    assert await imported("refused.db", with_old_names) == []
    monkeypatch.setattr(upgrades, "UPGRADES", [*upgrades.UPGRADES, EDITS])
    assert await imported("renamed.db", with_old_names) == expected


def test_the_other_edits():
    edits = [convert("entity.gun.clips.*.rounds", int), fill("entity.gun.bore", 38), remove("entity.gun.maker")]
    upgrader = upgrades.Upgrader([*edits, remove("entity.sword")])
    gun = {"kind": "gun", "id": 1, "before": None, "after": '{"clips": [{"rounds": "6"}, {}], "maker": "Colt"}'}
    entry = upgrader.entry({"changes": [gun, {"kind": "sword", "id": 2, "before": "{}", "after": None}]})
    assert entry["changes"] == [{**gun, "before": None, "after": '{"clips":[{"rounds":6},{}],"bore":38}'}]
    assert upgrader.named("entity", "gun", {"bore": 45}) == ("gun", {"bore": 45})
