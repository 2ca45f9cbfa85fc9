"""Sight, range and paths on random maps, against slow answers that share no code with them."""

import math
import random
from fractions import Fraction
from itertools import pairwise, product

import pytest

from pulpbot.world.ground.ground import Walker, ground_of
from pulpbot.world.ground.model import Door, Map, Point, Square
from pulpbot.world.ground.plans import read_plan

SIDE = 7
SQUARES = [Square(*pair) for pair in product(range(SIDE), repeat=2)]
SEEDS = [*range(11), 239]


def centre(square):
    return Point(square[0] * 5 + 2.5, square[1] * 5 + 2.5)


def touches_square(a, b, square):
    low, high = Fraction(0), Fraction(1)
    for start, end, edge in zip(a, b, square, strict=True):
        if start == end:
            if start != edge:
                return False
            continue
        enters, leaves = sorted(Fraction(2 * (edge - start) + side, 2 * (end - start)) for side in (-1, 1))
        low, high = max(low, enters), min(high, leaves)
    return low <= high


def touches_line(a, b, line):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    a, b, c, d = *([n * 100 + 50 for n in square] for square in (a, b)), line[:2], line[2:]
    boxes_meet = all(min(a[i], b[i]) <= max(c[i], d[i]) and min(c[i], d[i]) <= max(a[i], b[i]) for i in (0, 1))
    return boxes_meet and side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0


class Plan:
    def __init__(self, dice):
        marks = {square: dice.choice("." * 16 + "###+/=2") for square in SQUARES}
        self.map = read_plan("\n".join("".join(marks[x, y] for x in range(SIDE)) for y in range(SIDE)))
        self.opaque = [square for square in SQUARES if marks[square] in "#+"]
        self.solid = [square for square in SQUARES if marks[square] not in "./"]
        self.floor = [square for square in SQUARES if square not in self.solid]

    def sees(self, a, b):
        return not any(touches_square(a, b, square) for square in self.opaque)

    def steps(self, a, b):
        return not any(touches_square(a, b, square) for square in self.solid if math.dist(a, square) < 2)


class ThinWalls:
    def __init__(self, dice):
        def line():
            x, y, length = dice.randrange(8) * 50 + 150, dice.randrange(8) * 50 + 150, dice.choice([50, 100, 150])
            right, down = dice.choice([(1, 0), (0, 1), (1, 1), (1, -1), (-1, 0.2)])
            return x, y, x + right * length, y + round(down * length)

        walls = [line() for _ in range(7)]
        doors = tuple(Door(square=Square(n, 0), line=line(), starts_open=n == 0) for n in range(2))
        self.map = Map(plan=("." * SIDE,) * SIDE, walls=tuple(walls), doors=doors)
        self.lines = [*walls, doors[1].line]
        self.floor = [square for square in SQUARES if self.sees(square, square)]

    def sees(self, a, b):
        return not any(touches_line(a, b, line) for line in self.lines)

    steps = sees


def walking_distances(oracle, start, floor):
    links = [(a, b) for a in floor for b in floor if 0 < math.dist(a, b) < 2 and oracle.steps(a, b)]
    feet = dict.fromkeys(floor, math.inf) | {start: 0}
    for _ in floor:
        for a, b in links:
            feet[b] = min(feet[b], feet[a] + 5 * math.dist(a, b))
    return feet


@pytest.fixture(params=product([Plan, ThinWalls], SEEDS), ids=lambda pair: f"{pair[0].__name__}-{pair[1]}")
def case(request):
    kind, seed = request.param
    dice = random.Random(seed)
    oracle = kind(dice)
    return dice, oracle, ground_of(oracle.map)


def test_sight_range_and_what_is_seen(case):
    dice, oracle, ground = case
    for eye in dice.sample(oracle.floor, 3):
        known = ground.look([centre(eye)]).known().map
        anywhere_in_it = Point(*(n + dice.uniform(-2, 2) for n in centre(eye)))
        for square in oracle.floor:
            expected = oracle.sees(eye, square)
            assert ground.sees(anywhere_in_it, centre(square)) == ground.sees(centre(square), centre(eye)) == expected
            assert ground.feet_between(anywhere_in_it, centre(square)) == pytest.approx(5 * math.dist(eye, square))
            if oracle.map.at(square) == ".":
                assert (known.at(square) == ".") == expected


def test_a_path_is_short_and_can_be_walked_a_second_at_a_time(case):
    dice, oracle, ground = case
    start, *others = dice.sample(oracle.floor, 4)
    floor = [square for square in oracle.floor if square not in others]
    shortest, people = walking_distances(oracle, start, floor), [centre(square) for square in others]
    through_people = walking_distances(oracle, start, oracle.floor)
    for goal in dice.sample(floor, 8):
        walker = Walker(centre(start), people)
        path = ground.path_to(walker, [centre(goal)])
        assert (path is None) == (through_people[goal] == math.inf)
        if shortest[goal] == math.inf:
            assert path is None or not ground.advance(walker, path, 1000).arrived
            continue
        turns = [start, *map(ground.square, path)]
        assert turns[-1] == goal
        assert all(oracle.sees(a, b) for a, b in pairwise(turns))
        assert sum(5 * math.dist(a, b) for a, b in pairwise(turns)) <= shortest[goal] * 1.07
        speed = dice.choice([2, 4, 7, 15])
        for _ in range(math.ceil(shortest[goal] * 1.3 / speed)):
            moved = ground.advance(walker, ground.path_to(walker, [centre(goal)]), speed).at
            assert math.dist(moved, walker.at) <= speed + 0.02
            assert ground.square(moved) in floor
            walker = walker._replace(at=moved)
        assert ground.square(walker.at) == goal


def test_a_throw_stops_in_sight_of_the_thrower(case):
    dice, oracle, ground = case
    thrower = dice.choice(oracle.floor)
    for aim in dice.sample(SQUARES, 10):
        lands = ground.square(ground.throw_stops(centre(thrower), centre(aim)))
        assert oracle.sees(thrower, lands)
        assert (lands == aim) == oracle.sees(thrower, aim)


def test_a_hero_who_looks_as_he_goes_gets_where_the_known_map_leads(case):
    dice, oracle, ground = case
    start = centre(dice.choice(oracle.floor))
    ground = ground.look([start])
    for goal in dice.sample(oracle.floor, 4):
        at, seen = start, ground
        if seen.known().map.at(goal) != ".":
            continue
        for _ in range(20):
            if path := seen.known().path_to(Walker(at), [centre(goal)]):
                at = seen.advance(Walker(at), path, 10).at
                seen = seen.look([at])
        assert path is None or ground.square(at) == goal
