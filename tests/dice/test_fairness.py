import random

import pytest

from pulpbot.dice.fairness import chance_as_odd, chi_squared_tail


@pytest.mark.parametrize(
    ("value", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (43.820, 19, 0.001), (0, 4, 1)],
)
def test_chi_squared_matches_the_printed_tables(value, freedom, tail):
    assert chi_squared_tail(value, freedom) == pytest.approx(tail, rel=0.001)


@pytest.mark.parametrize(("rolls", "sides"), [(10, 2), (10, 6), (12, 3), (30, 6), (40, 20), (100, 100), (25, 10**6)])
def test_fair_dice_are_called_unusual_no_more_often_than_it_says(rolls, sides):
    generator = random.Random(3)
    chances = [chance_as_odd(generator.choices(range(1, sides + 1), k=rolls), sides) for _ in range(2000)]
    assert 0 < sum(chance < 0.05 for chance in chances) / 2000 < 0.06
    assert sum(chance < 0.01 for chance in chances) / 2000 < 0.015


@pytest.mark.parametrize("weights", [[1, 1, 1, 1, 1, 2], [2, 1, 1, 1, 1, 2]])
def test_a_loaded_die_is_caught_even_with_a_fair_average(weights):
    generator = random.Random(4)
    chances = [chance_as_odd(generator.choices(range(1, 7), weights, k=400), 6) for _ in range(100)]
    assert sum(chance < 0.01 for chance in chances) >= 95
