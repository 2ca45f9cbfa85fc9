"""A damaged row is named, and the rest of its game can be played, saved or deleted."""

import sqlite3
import zlib
from contextlib import closing

import pytest

from pulpbot.store.rewriting import damage_in
from tests.play import hero
from tests.table.record.files import attached, fetched

GAME = f"gm> /gm claim\n{hero()}gm> /npc add name:Thug\ngm> /gm roll d6\ngm> /npc add name:Tsien hidden:true\n"
TSIEN = "UPDATE entity SET data = {} WHERE instr(data, 'Tsien')"
LAST = "UPDATE log SET entry = {} WHERE id = (SELECT max(id) FROM log)"
BAD_ENTITIES = [TSIEN.format("substr(data, 1, 60)"), TSIEN.format("json_set(data, '$.agilty', 5)")]
BAD_ENTRIES = [LAST.format(entry) for entry in ("'{'", "substr(entry, 1, 60)", "with_bad_image(entry)")]


def run(game, statement):
    def with_bad_image(entry):
        return zlib.compress(zlib.decompress(entry).replace(b"agility", b"agilty"))

    with closing(sqlite3.connect(game.db)) as db, db:
        db.create_function("with_bad_image", 1, with_bad_image)
        db.execute(statement)
        return list(damage_in(db))


@pytest.mark.parametrize("fault", BAD_ENTITIES)
async def test_a_damaged_npc_is_named_to_the_gm_alone_and_can_be_discarded(game, fault):
    await game.play(GAME)
    assert run(game, fault) == [f"entity character 3 of game 1, in server {game.table.guild_id}"]
    told = await game.refused("p1> /npc list")
    assert "damaged" in told
    assert "Tsien" not in told
    assert "character #3, “Tsien” is damaged" in await game.refused("gm> /npc remove who:Thug")
    await game.play("gm> click Discard it")
    assert "Thug" in (await game.undoes("gm> /npc remove who:Thug")).seen_by("gm")
    assert run(game, "SELECT 1") == []


@pytest.mark.parametrize("fault", BAD_ENTRIES)
async def test_a_damaged_entry_is_named_and_undo_goes_on_without_it(game, fault):
    await game.play(GAME)
    assert run(game, fault) == [f"log 5 of game 1, in server {game.table.guild_id}"]
    assert "Dan" in await fetched(game, "p1> /log export")
    assert "Dan" in (await game.play("p1> /log recent")).seen_by("p1")
    assert "log entry #5 is damaged" in await game.refused("gm> /undo")
    await game.play("gm> click Discard it\ngm> /undo")
    screen = (await game.play("gm> /gm screen")).gm
    assert ("Thug" in screen, "Tsien" in screen) == (False, True)


@pytest.mark.parametrize("fault", [*BAD_ENTITIES, *BAD_ENTRIES, "UPDATE entity SET kind = 'ghost' WHERE id = 3"])
async def test_the_rest_can_be_saved_loaded_erased_and_deleted(game, fault):
    await game.play(GAME)
    run(game, fault)
    replies = await game.play("gm> /game export")
    assert "Left out, as damaged" in replies.gm
    assert "Dan" in await fetched(game, "p1> /privacy\np1> click Get my data")
    assert "is erased" in (await game.play("p1> click Erase my data\np1> click Erase everything")).seen_by("p1")
    await game.play("gm> /game delete\ngm> click Delete the game")
    assert game.rows("SELECT * FROM game") == []
    screen = await game.play(f"gm> /gm claim\ngm> /game import file:{attached(replies)}\ngm> /gm screen")
    assert "Dan" in screen.gm
    assert "Thug" in screen.gm


async def test_a_damaged_button_or_held_message_stops_nothing_else(game):
    await game.play(f"{GAME}dms p1 closed\ngm> /gm whisper user:p1 text:Run")
    run(game, "UPDATE control SET kind = 'Gone' WHERE kind = 'RevealRoll'")
    assert [fault.split()[0] for fault in run(game, "UPDATE held_message SET message = '{'")] == [
        "control",
        "held_message",
    ]
    assert "Type the command instead" in await game.refused("gm> click Reveal")
    replies = await game.play("p1> /roll d6")
    assert "d6" in replies.public
    assert "damaged, and lost" in replies.seen_by("p1")
