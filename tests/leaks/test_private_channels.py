"""The record shows each reader only what was said in places that they can see."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.play import hero, open_game, views
from tests.table.record.files import attached, fetched

TABLE = f"gm> /gm claim\ngm> /log night\n{hero()}{hero('p2', 'Vera')}p2> /roll 10d6 label:In the open\n"
RUBY = "p1 in #cellar> /roll 10d6 label:Pocketing the ruby\np1 in #cellar> /log note text:The ruby is in his boot\n"
READING = "/log recent count:20", "/log export", "/log export format:html night:1", "/privacy", "click Get my data"


def mentions_ruby(replies):
    files = [Path(file).read_text(encoding="utf-8") for seen in replies for file in seen.files]
    return any("ruby" in text for text in [*files, *(seen.text for seen in replies)])


async def reads_of_ruby(game, seat, lines=READING):
    replies = await game.play("\n".join(f"{seat}> {line}" for line in lines))
    return mentions_ruby(replies)


@pytest.mark.parametrize("place", ["#cellar", "#table/plot"])
async def test_an_outsider_cannot_tell_that_anything_was_said(place):
    reading = "".join(f"p2> {line}\n" for line in (*READING, "/stats", "/stats user:p1", "/last"))
    said = RUBY.replace("#cellar", place) + f"p1 in {place}> /log note text:Vera must not know\n"
    quiet, talked = [
        [
            (how, what)
            for how, what in (await views(f"{TABLE}private {place} p1 gm\n{secret}{reading}"))[0]
            if "p2" in how[2]
        ]
        for secret in ("", said)
    ]
    assert len(quiet) > 8
    assert talked == quiet


async def test_those_who_can_see_it_read_it_for_as_long_as_they_can(game):
    await game.play(f"{TABLE}private #cellar p1 p3 gm\n{RUBY}")
    assert [await reads_of_ruby(game, seat, READING[:1]) for seat in ("gm", "p1", "p2", "p3")] == [1, 1, 0, 1]
    assert "20 rolls of a d6" in (await game.play("p3> /stats")).seen_by("p3")
    await game.play("private #cellar p1 gm")
    assert not await reads_of_ruby(game, "p3")


async def test_the_gms_copy_for_sharing_leaves_it_out_and_says_so(game):
    await game.play(f"{TABLE}private #cellar p1 gm\n{RUBY}")
    replies = await game.play("gm> /log export")
    assert "not everyone here can see" in replies.gm
    assert "In the open" in attached(replies).read_text()
    assert "ruby" not in attached(replies).read_text()
    assert "ruby" in await fetched(game, "gm in #cellar> /log export")
    assert "ruby" in await fetched(game, "gm> /log export secrets:true")


async def test_a_gm_gets_nothing_from_a_channel_that_is_closed_to_them(game):
    await game.play(f"{TABLE}private #cellar p1 p2\n{RUBY}")
    assert not await reads_of_ruby(game, "gm", [*READING, "/log export secrets:true", "/game export"])
    assert "which you cannot see" in (await game.play("gm> /game export")).gm


async def test_last_does_not_carry_it_to_another_channel(game):
    await game.play(f"{TABLE}private #cellar p1 gm\n{RUBY}")
    replies = await game.play("p1 in #table> /last")
    assert "ruby" in replies.seen_by("p1")
    await game.play("gm> /game settings table:#cellar\ngm> /log note text:A second ruby")
    set_table = f"UPDATE game SET header = json_set(header, '$.table', {game.table.channel_id('table')})"
    with closing(sqlite3.connect(game.db)) as db, db:
        db.execute(set_table)
    replies += await game.play("gm> /last")
    assert "second ruby" in replies.seen_by("p1")
    assert "ruby" not in replies.seen_by("p2")


async def test_a_deleted_channel_stays_with_the_gm_and_those_who_were_there(game):
    await game.play(f"{TABLE}private #cellar p1 p3 gm\n{RUBY}p3 in #cellar> /roll d6")
    with closing(sqlite3.connect(game.db)) as db, db:
        db.execute("UPDATE log SET channel_id = 404 WHERE channel_id = ?", (game.table.channel_id("cellar"),))
    assert [await reads_of_ruby(game, seat, READING[:1]) for seat in ("gm", "p1", "p2", "p3")] == [1, 1, 0, 1]
    assert "ruby" in await fetched(game, "gm> /game export")


async def test_imported_elsewhere_the_open_play_is_everyones_and_the_rest_is_not(tmp_path):
    file = tmp_path / "game.json"
    async with open_game(tmp_path / "game.db") as game:
        await game.play(f"{TABLE}private #cellar p1 gm\n{RUBY}")
        file.write_text(await fetched(game, "gm> /game export"), encoding="utf-8")
        cellar = game.table.channel_id("cellar")
    assert {entry["channel_id"] for entry in json.loads(file.read_bytes())["log"]} == {None, cellar}
    async with open_game(tmp_path / "elsewhere.db") as elsewhere:
        await elsewhere.play(f"gm> /gm claim\ngm> /game import file:{file}")
        assert "In the open" in await fetched(elsewhere, "p3> /log export")
        assert [await reads_of_ruby(elsewhere, seat, READING[:1]) for seat in ("gm", "p1", "p2")] == [1, 1, 0]


async def test_an_only_me_roll_is_in_nothing_that_anyone_else_can_get(game):
    await game.play(TABLE)
    without = await fetched(game, "gm> /game export")
    await game.play("p1> /roll d100 label:Is the ruby real show:only-me")
    assert await fetched(game, "gm> /game export") == without
    assert not await reads_of_ruby(game, "gm", [*READING, "/log export secrets:true", "/gm inbox"])
    assert await reads_of_ruby(game, "p1")
