"""Exact odds beside icepool, in CPU time. Exits with status 1 if an answer differs or a target is missed."""

import math
import multiprocessing
import platform
import sys
import time
from collections.abc import Callable

import icepool
from icepool import Die, d

from pulpbot.dice import parse
from pulpbot.dice.odds import odds_of

RUNS = 5
MOST_TIMES_SLOWER = 1.5
BIG_POOL, BIG_POOL_SECONDS = "100d100", 0.5

# The exploding dice are followed as deep as ours are.
IN_ICEPOOL: dict[str, Callable[[], Die]] = {
    "d20": lambda: d(20),
    "d100": lambda: d(100),
    "d100<=45": lambda: d(100) <= 45,
    "2d6+3": lambda: 2 @ d(6) + 3,
    "3d6": lambda: 3 @ d(6),
    "d20+4>=12": lambda: d(20) + 4 >= 12,
    "d20+d6+d4": lambda: d(20) + d(6) + d(4),
    "(2d6+1)*3/2": lambda: (2 @ d(6) + 1) * 3 // 2,
    "3d6>2d10": lambda: 3 @ d(6) > 2 @ d(10),
    "4dF": lambda: 4 @ Die([-1, 0, 1]),
    "2d20kh": lambda: d(20).highest(2),
    "2d100kl": lambda: d(100).lowest(2),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "10d10kh5": lambda: d(10).highest(10, 5),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "2d6ro1": lambda: 2 @ d(6).reroll([1], depth=1),
    "4d6rr1kh3": lambda: d(6).reroll([1], depth="inf").highest(4, 3),
    "10d10cs>=8": lambda: 10 @ d(10).map(lambda face: int(face >= 8)),
    "d6!": lambda: d(6).explode(depth=11),
    "3d6!": lambda: 3 @ d(6).explode(depth=12),
    "10d10!": lambda: 10 @ d(10).explode(depth=10),
    "100d6": lambda: 100 @ d(6),
    BIG_POOL: lambda: 100 @ d(100),
}


def ours(notation: str) -> tuple[float, float]:
    """CPU seconds, and the mean or the chance of success."""
    start = time.process_time()
    odds = odds_of(parse(notation))
    answer = odds.mean if odds.success is None else odds.success
    return time.process_time() - start, float(answer)


def theirs(notation: str) -> tuple[float, float]:
    start = time.process_time()
    answer = IN_ICEPOOL[notation]().mean()
    return time.process_time() - start, float(answer)


def warm_up() -> None:
    """Pay a new process's start-up costs on a die that no measured expression uses."""
    odds_of(parse("3d7kh2+2d7!+2d7ro1*2>2d7"))
    (d(7).highest(3, 2) + 2 @ d(7).explode() + 2 @ d(7).reroll([1], depth=1) * 2 > 2 @ d(7)).mean()


def best(measure: Callable[[str], tuple[float, float]], notation: str, runs: int) -> tuple[float, float]:
    """Each run has a new process, because icepool remembers its answers."""
    with multiprocessing.get_context("fork").Pool(1, warm_up, maxtasksperchild=1) as pool:
        return min(pool.map(measure, [notation] * runs, chunksize=1))


def main() -> int:
    print(f"Python {platform.python_version()}, icepool {icepool.__version__}\n")
    print("| Expression | Pulpbot, ms | icepool, ms | Ratio |\n|---|--:|--:|--:|")
    faults = []
    for notation in IN_ICEPOOL:
        our_time, our_answer = best(ours, notation, RUNS)
        their_time, their_answer = best(theirs, notation, 1 if notation == BIG_POOL else RUNS)
        print(f"| `{notation}` | {our_time * 1000:,.2f} | {their_time * 1000:,.2f} | {our_time / their_time:.2g} |")
        if not math.isclose(our_answer, their_answer, rel_tol=1e-7):
            faults.append(f"{notation}: we say {our_answer}, icepool {their_answer}")
        if our_time > MOST_TIMES_SLOWER * their_time or (notation == BIG_POOL and our_time > BIG_POOL_SECONDS):
            faults.append(f"{notation}: too slow")
    print(*faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
