"""Two maps that differ only where nobody has looked must be known alike."""

import random

import pytest

from pulpbot.words.refusal import Refusal
from pulpbot.world.ground.ground import Walker, ground_of
from pulpbot.world.ground.model import Door, Map, MapState, Point, Square
from pulpbot.world.ground.plans import MapFile, read_plan

HERO, HALL = Point(7.5, 7.5), ["#####", "#..2#", "#...+", "#####"]


def known(map):
    return ground_of(map).look([HERO]).known()


def house(seed):
    dice = random.Random(seed)
    width, height = dice.randint(6, 12), dice.randint(5, 9)
    rows = [(row + "".join(dice.choices("..#+/=13", k=width)))[:width] for row in [*HALL, "." * 6, *[""] * height]]
    spots = [("hall", "B2:C3"), ("desk", "D2"), (f"vault {seed}", "E2:F5")]
    file = MapFile(name=f"House {seed}", plan="\n".join(rows), spots=dict(dice.sample(spots, 3)))
    return file.to_map().model_copy(update={"picture": str(seed)})


def test_unseen_rooms_of_a_plan_leave_no_trace():
    assert len({known(house(seed)).map.model_dump_json() for seed in range(20)}) == 1
    assert known(house(0)).map.plan == (*HALL[:3], "####?")
    assert [place.name for place in known(house(0)).places()] == ["desk", "hall"]


def test_unseen_thin_walls_leave_no_trace_nor_does_the_length_of_a_seen_one():
    def floor(seed):
        dice = random.Random(seed)
        side = dice.randint(5, 9)
        far = side * 100
        walls = [(0, 0, far, 0), (0, far, 0, 0), (0, 300, far, 300), (300, 0, 300, 100), (300, 200, 300, far)]
        walls += [(300, dice.randrange(300), far, dice.randrange(far)) for _ in range(4)]
        doors = [
            Door(square=Square(3, 1), line=(300, 100, 300, 200)),
            Door(square=Square(4, 4), line=(400, 400, far, 400)),
        ]
        return Map(plan=("." * side,) * side, walls=tuple(dice.sample(walls, 9)), doors=tuple(dice.sample(doors, 2)))

    assert len({known(floor(seed)).map.model_dump_json() for seed in range(20)}) == 1
    seen = known(floor(0))
    assert (seen.map.plan, len(seen.map.walls)) == (("...",) * 3, 11)
    assert seen.doors_at([Point(12.5, 7.5)]) == list(seen.map.doors) != []


def test_a_square_unseen_and_one_off_the_map_are_refused_alike():
    for square in "F5", "Z50":
        with pytest.raises(Refusal, match=f"^Nobody has seen {square}"):
            known(house(1)).find(square)


def test_a_door_is_known_as_it_was_last_seen():
    ground = ground_of(read_plan("#######\n#..+..#\n#.#####\n#.#####\n#######")).look([HERO])
    door, round_the_corner = ground.map.doors[0], Point(7.5, 17.5)
    opened = ground.with_door(door, True)
    assert opened.look([round_the_corner]).known().map == ground.look([round_the_corner]).known().map
    seen = opened.look([HERO]).known()
    assert seen.is_open(door)
    assert seen.path_to(Walker(HERO), seen.find("F2").points) == (Point(27.5, 7.5),)


def test_the_way_out_is_known_only_once_seen():
    ground = ground_of(read_plan("#####\n#...#\n###.#\n###.#"))
    assert ground.look([HERO]).known().path_away(Walker(HERO)) is None
    path = ground.look([HERO, Point(17.5, 7.5)]).known().path_away(Walker(HERO))
    assert ground.has_left(ground.advance(Walker(HERO), path, 100).at)


def test_what_was_seen_survives_storage():
    ground = ground_of(house(2)).look([HERO])
    again = ground_of(
        Map.from_stored(ground.map.model_dump_json()), MapState.from_stored(ground.state.model_dump_json())
    )
    assert again.known().map == ground.known().map
    assert ground_of(house(2)).known().map.plan == ("?",)
