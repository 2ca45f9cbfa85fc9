import io
import json
import zipfile

import discord
import pytest

from pulpbot.core import unzipping
from pulpbot.core.state import Change, Entity
from pulpbot.table.record import json_stream
from pulpbot.table.record.game_file import read_game
from pulpbot.words.refusal import Refusal
from tests.play import SCRIPTS, hero, open_game
from tests.table.record.files import NIGHT, attached, edited, fetched, saved

CLAIM = "gm> /gm claim\n"


def pieces(content):
    return list(filter(None, read_game(io.BytesIO(content))))


async def exported(db, script):
    async with open_game(db) as game:
        await game.play(script)
        return await fetched(game, "gm> /game export"), game.state()


@pytest.mark.parametrize("script", [NIGHT, (SCRIPTS / "first_evening.txt").read_text(encoding="utf-8")], ids="ab")
async def test_export_import_export_gives_the_same_game(tmp_path, script):
    first, state = await exported(tmp_path / "old.db", script)
    file = saved(tmp_path, first.encode())
    assert await exported(tmp_path / "new.db", f"{CLAIM}gm> /game import file:{file}") == (first, state)


async def test_a_command_that_changed_nothing_is_exported_too(game):
    await game.play(f"{CLAIM}{hero()}gm> /gm set who:Dan field:agility value:70")
    assert len(json.loads(await fetched(game, "gm> /game export"))["log"]) == len(game.rows("SELECT 1 FROM log")) == 3


async def test_the_chair_and_the_table_stay_with_the_new_game(game, tmp_path):
    await game.play(NIGHT + "gm> /game settings table:#table")
    file = attached(await game.play("gm> /game export"))
    await game.play(f"admin in #new> /game new\np3 in #new> /gm claim\np3 in #new> /game import file:{file}")
    header = json.loads(game.rows("SELECT header FROM game ORDER BY id")[-1][0])
    assert (header["gms"], header["table"]) == ([game.table.user_id("p3")], game.table.channel_id("new"))
    assert "Only the GM" in await game.refused("gm in #new> /gm screen")
    assert "harbour master" in (await game.play("p3 in #new> /gm inbox")).seen_by("p3")
    assert "Dan" in (await game.play("p1 in #new> /character sheet")).seen_by("p1")
    assert "Undone: Vera got" in (await game.play("p3 in #new> /undo")).public


async def test_importing_over_a_game_asks_first(game):
    await game.play(NIGHT)
    file, saved_state = attached(await game.play("gm> /game export")), game.state()
    await game.play(hero("p2", "Vera"))
    state = game.state()
    asked = await game.play(f"gm> /game import file:{file}")
    assert "4 characters" in asked.gm
    await game.play("gm> click Cancel")
    assert game.state() == state
    await game.play(f"gm> /game import file:{file}\np1> /roll d6")
    assert "Play has gone on" in await game.refused("gm> click Replace the game")
    await game.play(f"gm> /game import file:{file}\nrestart\ngm> click Replace the game")
    assert game.state() == saved_state
    assert "no longer here" in await game.refused("p2> click Buy skills")


async def test_it_asks_before_giving_a_co_gm_the_secrets(tmp_path):
    file = saved(tmp_path, (await exported(tmp_path / "old.db", NIGHT))[0].encode())
    async with open_game(tmp_path / "new.db") as game:
        asked = await game.play(f"{CLAIM}gm> /gm add p3\ngm> /game import file:{file}")
        assert f"<@{game.table.user_id('p3')}> will see the file's secrets" in asked.gm
        assert "Dan" not in (await game.play("p3> /gm screen")).seen_by("p3")


async def test_a_file_with_a_mistake_is_refused_whole(game, tmp_path):
    await game.play(NIGHT)
    text = await fetched(game, "gm> /game export")
    dan = next(n for n, entity in enumerate(json.loads(text)["entities"]) if entity["data"].get("name") == "Dan")
    mistakes = {
        ("version", 99): "`version` in that file: expected 1 or",
        ("format", "pulpbot-character"): "Use `/character import`",
        ("last_id", 1): "data.id` in that file: expected a number from 0 to 1",
        ("gms", 1): "`gms` in that file: no such field",
        ("entities.0.kind", "dragon"): "`entities[0].kind`",
        (f"entities.{dan}.data.agility", "quick"): "data.agility` in that file: input should be a valid integer",
        (f"entities.{dan}.data.agilty", 5): "data.agilty` in that file: no such field",
        (f"entities.{dan}.data.name", "?"): "expected a name",
        (f"entities.{dan}.data.name", "\ud800"): f"`entities[{dan}]`",
        (f"entities.{dan}.data.weapons.0.name", "Ray gun"): "not “Ray gun”",
        ("log.1.changes.0.after", "[]"): "`log[1].changes[0].after`",
        (f"entities.{dan}.data.agility", float("nan")): "no NaN or Infinity",
        ("log.0.actor_id", 2**63): "`log[0].actor_id`",
    }
    for (path, value), cause in mistakes.items():
        assert cause in await game.refused(f"gm> /game import file:{saved(tmp_path, edited(text, path, value))}")
    for content, cause in {
        b'{\n"a": 1,,}': "Line 2",
        b"\xff\xd8\xff": "UTF-8",
        b"[" * 9999: "deep",
        b"PK": "zip",
    }.items():
        assert cause in await game.refused(f"gm> /game import file:{saved(tmp_path, content)}")
    assert len(game.rows("SELECT * FROM game")) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_a_file_saved_on_windows_reads_the_same(game, encoding):
    await game.play(NIGHT + hero("p2", "Zoë"))
    text = await fetched(game, "gm> /game export")
    assert pieces(text.replace("\n", "\r\n").encode(encoding)) == pieces(text.encode())


async def test_a_file_reads_the_same_however_it_is_laid_out_and_wherever_it_is_cut(game, monkeypatch):
    await game.play(NIGHT + hero("p2", "Zoë"))
    text = await fetched(game, "gm> /game export")
    whole, spread = pieces(text.encode()), json.dumps(dict(sorted(json.loads(text).items())), indent=3)
    for size in (5, 61, 997):
        monkeypatch.setattr(unzipping, "CHUNK", size)
        assert pieces(text.encode()) == pieces(spread.encode()) == whole
        for broken in (spread[:-1], spread[:-900], spread + "x", spread.replace('"undone":', '"undone"'), text[:-5]):
            with pytest.raises(json.JSONDecodeError) as expected:
                json.loads(broken)
            with pytest.raises(Refusal, match=f"Line {expected.value.lineno}, column {expected.value.colno} is not"):
                pieces(broken.encode())


@pytest.mark.parametrize("filling", [" " * 300_000, '"' + "a" * 300_000], ids=["spaces", "text"])
def test_an_item_past_the_limit_is_refused(monkeypatch, filling):
    monkeypatch.setattr(json_stream, "LARGEST_ITEM", 100_000)
    with pytest.raises(Refusal, match="Line 1 starts an item of over"):
        pieces(f'{{"log": [{filling}'.encode())


def test_the_formats_own_words_may_be_typed_any_way():
    clock = {"kind": " Clock", "data": {"now": 5}}
    file = {"format": "Pulpbot-Game ", "version": "1", "last_id": 0, "entities": [clock], "log": []}
    assert pieces(json.dumps(file).encode())[1].kind == "clock"


def test_every_kind_that_has_defaults_survives_the_file():
    kinds = [cls for cls in Entity.kinds.values() if not any(f.is_required() for f in cls.model_fields.values())]
    entities = [(cls.kind, 0, cls().model_dump_json()) for cls in kinds]
    assert len(entities) > 3
    filed = [{"kind": kind, "data": json.loads(data)} for kind, _, data in entities]
    file = {"format": "pulpbot-game", "version": 1, "last_id": 0, "entities": filed, "log": []}
    assert pieces(json.dumps(file).encode())[1:] == [Change(kind, 0, None, data) for kind, _, data in entities]


@pytest.mark.parametrize(("limit", "in_parts"), [(10_000, False), (1500, True), (400, True)])
async def test_an_export_past_the_upload_limit_arrives_and_imports(game, monkeypatch, limit, in_parts):
    await game.play(NIGHT)
    state = game.state()
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda _: limit, lambda *_: None))
    replies = await game.play("gm> /game export")
    files = [file for seen in replies for file in seen.files]
    assert (len(files) > 1, replies.public) == (in_parts, "")
    await game.play(hero("p2", "Vera"))
    while files:
        four = zip(["file", "part2", "part3", "part4"], files[::-1], strict=False)
        answer = await game.play(f"gm> /game import {' '.join(f'{name}:{file}' for name, file in four)}")
        files = files[:-4]
        assert ("I still need 1" in answer.gm) == bool(files)
    await game.play("gm> click Replace the game")
    assert game.state() == state


async def test_a_zip_that_unpacks_past_the_limit_is_refused(game, tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("dan.json", b" " * 300_000)
    assert "256 KB" in await game.refused(f"p1> /character import file:{saved(tmp_path, packed.getvalue())}")


async def test_only_the_gm_moves_or_deletes_a_game(game, tmp_path):
    await game.play(CLAIM)
    for command in ("export", "delete", f"import file:{saved(tmp_path, {})}"):
        assert "Only the GM" in await game.refused(f"admin> /game {command}")


async def test_delete_asks_and_then_leaves_nothing(game):
    await game.play(NIGHT + "gm> /game delete\np1> /roll d6")
    assert "Play has gone on" in await game.refused("gm> click Delete the game")
    assert "has deleted this game" in (await game.play("gm> /game delete\ngm> click Delete the game")).public
    for table in ("game", "entity", "log", "control", "gm_seat", "named_in_log"):
        assert game.rows(f"SELECT * FROM {table}") == []
