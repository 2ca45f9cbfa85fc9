"""How often fair dice would stray as far as these did."""

import math
from collections.abc import Sequence
from statistics import NormalDist

FEWEST_TO_JUDGE = 10
MOST_BANDS = 20
# Pearson's test is trusted only where each band expects at least this many.
_EXPECTED_IN_A_BAND = 5


def bands(sides: int, most: int) -> list[range]:
    """The faces in runs of equal length, or as near as the sides allow."""
    count = min(sides, most)
    return [range(1 + sides * band // count, 1 + sides * (band + 1) // count) for band in range(count)]


def tally(faces: Sequence[int], runs: Sequence[range]) -> list[int]:
    return [sum(face in run for face in faces) for run in runs]


def chance_as_uneven(faces: Sequence[int], sides: int) -> float:
    """Pearson's chi-squared test, with neighbouring faces taken together while rolls are few."""
    # A run is at least sides // count faces long, so this many runs each expect enough.
    shortest = math.ceil(_EXPECTED_IN_A_BAND * sides / len(faces))
    runs = bands(sides, min(MOST_BANDS, sides // shortest))
    if len(runs) < 2:
        return 1.0
    expected = [len(faces) * len(run) / sides for run in runs]
    spread = sum((seen - due) ** 2 / due for seen, due in zip(tally(faces, runs), expected, strict=True))
    return chi_squared_tail(spread, len(runs) - 1)


def chance_as_lopsided(faces: Sequence[int], sides: int) -> float:
    """A two-sided test of the total, by the normal curve with a continuity correction."""
    excess = abs(sum(faces) - len(faces) * (sides + 1) / 2)
    deviation = math.sqrt(len(faces) * (sides**2 - 1) / 12)
    return 2 * NormalDist().cdf(-max(0, excess - 0.5) / deviation)


def chance_as_odd(faces: Sequence[int], sides: int) -> float:
    """Two tests give two chances of a false alarm, so the smaller result is doubled."""
    return min(1.0, 2 * min(chance_as_uneven(faces, sides), chance_as_lopsided(faces, sides)))


def chi_squared_tail(value: float, freedom: int) -> float:
    """From one degree of freedom, or none, each two more add one term."""
    half, odd = value / 2, freedom % 2
    terms = (half ** (k / 2) * math.exp(-half) / math.gamma(k / 2 + 1) for k in range(odd, freedom, 2))
    return odd * math.erfc(math.sqrt(half)) + sum(terms)
