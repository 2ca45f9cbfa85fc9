import math
import tomllib
from importlib.resources import files

import pytest

from pulpbot.world.ground.ground import Walker, ground_of
from pulpbot.world.ground.model import square_called
from pulpbot.world.ground.plans import MapFile, shipped_maps


def read(path):
    return tomllib.loads(files("pulpbot_data").joinpath(path).read_text(encoding="utf-8"))


PLACES = list(shipped_maps().things)
CASE_MAPS = {table["name"]: MapFile(**table) for table in read("crimefighters/cases/editors-envelope.toml")["map"]}
every_map = pytest.mark.parametrize("file", [*PLACES, *CASE_MAPS.values()], ids=lambda file: file.name)


def staged(file, heroes=3):
    """The ground, where the heroes stand, and where each of the others does."""
    ground, cast = ground_of(file.to_map()), {}
    for who, place in file.places.items():
        if who != "heroes":
            [cast[who]] = ground.room_near(ground.find(place).points, 1, list(cast.values()))
    return ground, ground.room_near(ground.find(file.places["heroes"]).points, heroes, list(cast.values())), cast


def test_there_are_eight_places_each_with_room_for_both_sides_and_two_ways_out():
    assert len(PLACES) >= 8
    for file in PLACES:
        ground = ground_of(file.to_map())
        assert file.about
        assert len(file.exits) >= 2
        for side in "heroes", "foes":
            assert not any(map(ground.has_left, ground.room_near(ground.find(file.places[side]).points, 6))), file.name


@every_map
def test_every_spot_and_every_square_of_floor_can_be_reached(file):
    ground, [hero, *_], _ = staged(file)
    walker = Walker(hero, opens_doors=True)
    assert [place.name for place in ground.places() if ground.path_to(walker, place.points) is None] == []
    floor = [square for square in ground.map.squares() if ground.map.at(square) == "."]
    assert [str(square) for square in floor if ground.path_to(walker, [ground.centre(square)]) is None] == []


@every_map
def test_everyone_has_a_way_out_and_nobody_starts_on_it(file):
    ground, heroes, cast = staged(file)
    for at in [*heroes, *cast.values()]:
        assert not ground.has_left(at)
        assert ground.has_left(ground.path_away(Walker(at, opens_doors=True))[-1])


def test_the_cases_maps_place_its_cast_and_name_no_secret():
    cast = read("crimefighters/cases/editors-envelope.toml")["cast"]
    names = {member.get(field) for member in cast for field in ("name", "true_name", "group")}
    placed = {who for file in CASE_MAPS.values() for who in file.places} - {"heroes"}
    assert placed <= names
    assert all(placed & {member.get(field) for field in ("name", "true_name", "group")} for member in cast)
    spots = " ".join(name for file in CASE_MAPS.values() for name in file.spots).lower()
    assert [word for word in ("tsien", "magnus", "panel", "secret", "phoenix", "betting") if word in spots] == []
    assert not set(CASE_MAPS) & {file.name for file in PLACES}


def shot(ground, shooter, target):
    """Full tens of yards, and cover: all that the ground adds to a pistol shot."""
    return int(ground.feet_between(shooter, target) // 30), ground.cover(shooter, target).percent


def test_the_shoot_out_is_at_twenty_yards_with_the_parked_cars_and_the_statue_for_cover():
    ground, heroes, cast = staged(CASE_MAPS["Washbark Square"])
    for gunman in (cast[who] for who in ("The tail", "Sedan driver", "Thompson gunner", "Mauser gunner")):
        assert shot(ground, gunman, cast["Ripton"]) == (2, 75)
        assert {shot(ground, gunman, hero) for hero in [*heroes, cast["Portmander"]]} == {(2, 0)}
        assert {shot(ground, hero, gunman) for hero in [*heroes, cast["Ripton"]]} == {(2, 25)}


def test_the_thieves_start_a_hundred_feet_off_and_run_to_their_truck_in_the_open():
    ground, heroes, cast = staged(CASE_MAPS["The professor's house"])
    for thief in cast["Unhurt thief"], cast["Wounded thief"]:
        assert {shot(ground, hero, thief) for hero in heroes} == {(3, 0)}
        path = ground.path_away(Walker(thief), heroes)
        assert path[-1] in ground.find("curb").points
        assert 140 <= sum(map(math.dist, [thief, *path], path)) <= 160
        for feet in range(0, 140, 20):
            at = ground.advance(Walker(thief), path, feet).at
            assert {ground.cover(hero, at).percent for hero in heroes} == {0}


def test_the_tea_shops_fights_are_at_close_range_with_the_counter_and_the_desk_for_cover():
    ground, heroes, cast = staged(CASE_MAPS["The tea shop"])
    assert {shot(ground, hero, cast["Shop clerk"]) for hero in heroes} == {(0, 25)}
    assert {shot(ground, hero, cast["Table guard"]) for hero in heroes} == {(0, 0)}
    for name, who, expected in ("G7", "Door guard", (0, 0)), ("J4", "Jack Tsien", (0, 50)):
        doorway = ground.centre(square_called(name))
        [door] = ground.doors_at([doorway])
        assert shot(ground.with_door(door, True), doorway, cast[who]) == expected
