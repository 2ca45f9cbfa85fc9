"""A case's maps: writing them, and going from scene to scene."""

import json
import zlib

import pytest

from pulpbot.systems.crimefighters.cases.reading import read_case
from pulpbot.words.refusal import Refusal
from pulpbot.world.ground.model import Square
from tests.cases import ENVELOPE, MAPPED, PARTY, TEMPLATE, start_line


def stored(game, kind):
    return [json.loads(data) for [data] in game.rows(f"SELECT data FROM entity WHERE kind = '{kind}'")]


def laid(game):
    return next((each["map"]["name"] for each in stored(game, "map") if each["map"]), None)


def squares(game):
    """Where each person is, by true name."""
    feet = stored(game, "map")[0]["map"]["feet"]
    names = {str(each["id"]): each.get("true_name") or each["name"] for each in stored(game, "character")}
    at = stored(game, "layout")[0]["at"]
    return {names[who]: str(Square(int(x // feet), int(y // feet))) for who, (x, y) in at.items()}


def page(name):
    return f"gm> /case scene name:{name}\n"


def scene(name):
    return page(name) + "gm> click Bring the heroes\n"


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("#.1..+", "#.x..+", "map 1 “Pier Nine”, plan**: Line 4, column 3: found “x”"),
        ('map = "Pier Nine"', 'map = "Pier Ten"', "“The pier”, map**: expected the name of a"),
        ('map = "Pier Nine"', "", "“Warehouse door”, door**: this is a place on a map"),
        ('map = "Pier Nine"', 'map = "Pier Nine"\nat = "A1"', "“The pier”, at**: expected a spot or a square"),
        ('map = "Pier Nine"', 'map = "Pier Nine"\nat = "moon"', "“The pier”, at**: expected a spot or a square"),
        ('door = "F4"', 'door = "F3"', "door**: expected the square of a door, not “F3”. “Pier Nine” has F4"),
        ('light = "fog"', 'opens = "crates"', "“Caught”, opens**: expected the square of a door"),
        ('"H2:I2"', '"H2:Z2"', "spots, crates: expected squares from A1 to L6"),
        ('exits = "gate"', 'exits = "hatch"', "exits: expected the name of a spot"),
        ('Watchman = "J2"', 'Cook = "J2"', "places**: expected the name of someone in the cast"),
        ('Watchman = "J2"', 'Watchman = "A1"', "places, Watchman**: expected a spot or a square"),
        ("[map.spots]", "[[map.spots]]", "spots**: expected a heading in"),
        ("[[map]]", "[map]", "map**: expected a list"),
        ("[[map]]", '[[map]]\nname = "pier nine"\nplan = "."\n[[map]]', "given twice"),
    ],
)
def test_a_mistake_in_a_map_is_named(right, wrong, said):
    with pytest.raises(Refusal) as refusal:
        read_case(MAPPED.replace(right, wrong).encode())
    assert said in str(refusal.value)


@pytest.mark.parametrize("saved", ["\ufeff" + MAPPED.replace("\n", "\r\n"), MAPPED.replace("\n", "  \n    ")])
def test_a_map_as_people_save_it_reads_like_a_clean_one(saved):
    assert read_case(saved.encode()).maps[0].to_map() == read_case(MAPPED.encode()).maps[0].to_map()


async def test_a_scene_lays_its_map_in_silence_with_the_hidden_cast_in_place(game, tmp_path):
    await game.play(PARTY + start_line(tmp_path, MAPPED))
    assert "not laid yet" in (await game.play(page("pier") + "gm> /map show")).gm
    assert not (await game.undoes("gm> click Bring the heroes")).public
    await game.play(scene("pier") + "restart")
    assert squares(game) == {"Dan": "C3", "Lefty Doyle": "J2"}
    assert [seen.via for seen in await game.play("gm> click Map") if seen.files] == ["ephemeral"]
    assert [seen.via for seen in await game.play("gm> click Read aloud") if seen.files] == ["channel"]


async def test_each_scene_brings_its_own_cast_and_no_other(game):
    await game.play(ENVELOPE + page("envelope") + "gm> click Enter: Portmander\n" + scene("square"))
    assert squares(game)["Louis Portmander"] == "R12"
    await game.play("gm> click Enter: Sedan crew\n" + scene("professor"))
    assert set(squares(game)) == {"Dan", "Unhurt thief", "Wounded thief", "Getaway driver", "Professor Welburton"}
    assert (await game.play(scene("flat"))).public == ""
    assert laid(game) is None


async def test_scenes_on_one_map_keep_it_and_bring_only_heroes_who_have_not_found_the_way(game):
    await game.play(ENVELOPE + scene("Shop (1)") + "gm> /map place who:Dan at:G11\n" + scene("betting"))
    assert squares(game)["Dan"] == "G11"
    await game.play(scene("storeroom"))
    assert squares(game)["Dan"] in ("K10", "L10")


async def test_a_map_is_as_it_was_left(game):
    await game.play(ENVELOPE + scene("betting") + "gm> click Unlock\ngm> /map place who:Dan at:G9")
    before = stored(game, "layout")
    await game.play(scene("laboratory") + scene("flat") + scene("betting"))
    assert stored(game, "layout") == before


@pytest.mark.parametrize("earlier", ["", scene("meeting") + "gm> click Enter: Upstairs\n"])
async def test_those_whom_an_event_brings_are_not_there_until_it_does(game, earlier):
    await game.play(ENVELOPE + earlier + scene("betting"))
    assert "First upstairs guard" not in squares(game)
    await game.play("dice 1 1 1\ngm> click Start\ngm> click Pass")
    assert squares(game)["First upstairs guard"] == "B5"
    await game.play("gm> /hazard damage target:toughs amount:20\n" + scene("meeting"))
    assert set(squares(game)) == {"Dan", "Sleeper", "Albert Magnus"}


async def test_reading_ahead_in_a_fight_leaves_its_ground_alone(game):
    await game.play(ENVELOPE + scene("square") + "gm> click Fight\n" + page("Shop (1)"))
    assert laid(game) == "Washbark Square"
    await game.play("gm> /fight end\ngm> click Back to the scene\ngm> click Bring the heroes")
    assert laid(game) == "The tea shop"


async def test_the_gms_own_map_outlasts_scenes_and_the_case(game, tmp_path):
    await game.play(PARTY + start_line(tmp_path, TEMPLATE) + "gm> /map set name:Pier\ngm> /case scene\ngm> /case close")
    assert laid(game) == "Pier"


async def test_closing_takes_the_maps_away(game):
    await game.play(ENVELOPE + scene("square") + scene("betting") + "gm> /case close")
    assert (laid(game), stored(game, "case_map_left")) == (None, [])


async def test_with_the_map_cleared_a_fight_is_at_the_files_distance(game):
    replies = await game.play(ENVELOPE + scene("square") + "gm> /map clear\ngm> click Fight")
    assert "at **20 yd**" in replies.public
    assert laid(game) is None


@pytest.mark.parametrize("laying", [scene("betting"), "gm> /map set name:The tea shop\ngm> /map place who:Dan at:G8\n"])
async def test_a_locked_door_opens_only_on_the_gms_word(game, laying):
    await game.play(ENVELOPE + laying)
    assert "is locked" in (await game.play("p1> /map door at:G7 state:open")).seen_by("p1")
    assert stored(game, "layout")[0]["state"]["swung"] == []
    await game.play(
        scene("betting") + "gm> click Unlock\np1> /map door at:G7 state:shut\np1> /map door at:G7 state:open"
    )
    assert len(stored(game, "layout")[0]["state"]["swung"]) == 1
    assert "is not locked" in await game.refused("gm> click Unlock")


async def test_only_the_gm_is_offered_the_cases_maps(game):
    await game.play(ENVELOPE)
    assert "Washbark" in (await game.play("gm> complete /map set name:wash")).seen_by("gm")
    assert "Washbark" not in (await game.play("p1> complete /map set name:wash")).seen_by("p1")


@pytest.mark.parametrize(("place", "button"), [("meeting", "Drug"), ("streets", "Harm")])
async def test_a_menu_of_victims_lists_only_those_who_are_there(game, place, button):
    await game.play(ENVELOPE + scene("Shop (1)") + "gm> click Enter\n" + scene(place))
    [asked] = await game.play(f"gm> click {button}")
    assert asked.menus == [["Dan"]]


async def test_the_cases_text_is_logged_once(game):
    await game.play(ENVELOPE + scene("square") + "gm> click Read\ngm> click Fight\ngm> /time pass amount:2s")
    await game.play("gm> /fight end\n" + scene("Shop (1)") + scene("meeting") + scene("betting") + "gm> click Unlock")
    entries = [
        b"".join(zlib.decompress(cell) for cell in row if isinstance(cell, bytes))
        for row in game.rows("SELECT * FROM log")
    ]
    assert sum(b"gift for picking losers" in entry for entry in entries) == 1


async def test_a_chase_outlasts_reading_a_scene_and_the_map_comes_back_as_it_was(game):
    await game.play(ENVELOPE + scene("square") + "gm> /map place who:Dan at:J7\ngm> click Chase")
    assert "after the fight or chase" in (await game.play(page("square"))).gm
    assert laid(game) is None
    await game.play("gm> click End chase\ngm> /case scene\ngm> click Bring the heroes")
    assert squares(game)["Dan"] == "J7"


async def test_a_fight_started_by_hand_leaves_out_the_cast_of_other_maps(game):
    await game.play(ENVELOPE + scene("square") + "gm> click Enter: Sedan\n" + scene("Shop (1)") + "gm> click Enter")
    assert "No orders yet: Clerk and Customer." in (await game.play("gm> /fight start")).gm
    assert "The tail" not in squares(game)


async def test_reading_ahead_moves_nobody_and_shows_players_nothing(game):
    await game.play(ENVELOPE + page("Shop (1)"))
    assert "no map" in await game.refused("p1> /map show")
    await game.play("gm> click Read aloud")
    before = stored(game, "layout")
    await game.play(page("tsien") + page("laboratory") + page("flat"))
    assert (laid(game), stored(game, "layout")) == ("The tea shop", before)


@pytest.mark.parametrize("button", ["Read aloud", "Enter: Ripton", "Start"])
async def test_playing_in_a_scene_brings_the_heroes(game, button):
    await game.play(ENVELOPE + page("square") + f"gm> click {button}")
    assert squares(game)["Dan"] == "P12"


async def test_someone_found_unconscious_is_so_however_he_is_brought_on(game):
    await game.play(ENVELOPE + scene("professor") + "gm> /npc reveal who:Welburton")
    assert [each["name"] for each in stored(game, "character") if each["wounds"]["out_for"]] == ["Welburton"]


async def test_a_room_seen_through_its_window_is_refused_with_the_door_to_try(game):
    await game.play(ENVELOPE + "p1> /character equip weapon:Colt .45\n" + scene("square"))
    assert "Try the door at Q4" in await game.refused("p1> /map place at:diner")
    await game.play("gm> click Fight")
    assert "`go through the door at Q4`" in await game.refused("p1> /fight declare run into the diner")
    assert "fire at Gunman 4" in (await game.play("p1> /fight declare shoot over the cars at gunman 4")).public
    assert "No chance" in (await game.play("p1> /fight declare throw rock at gunman 4")).public
