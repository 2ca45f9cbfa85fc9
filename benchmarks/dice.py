"""Parsing, rolling and formatting the usual expressions, uncached, beside the d20 package."""

import sys
import time
import timeit
from statistics import fmean

import d20

from benchmarks.rig.report import Figure, report
from pulpbot import dice
from pulpbot.dice.source import FairDice

EXPRESSIONS = ("d20", "d100", "2d6+3", "3d6", "d20+5", "4d6kh3", "2d20kh1+4", "d100<=45", "8d6", "(2d6+1)*3", "2d6ro1")
RUNS, ROLLS = 15, 100

FAIR = FairDice()
ROLLER = d20.Roller()


def ours(notation: str) -> str:
    return dice.describe(dice.roll(dice.parse(notation), FAIR))


def theirs(notation: str) -> str:
    # Its parser is called directly, since `roll` would remember the text.
    return str(ROLLER.roll(d20.diceast.parser.parse(notation, start="expr")))


def microseconds(roll, notation: str) -> float:
    return timeit.timeit(lambda: roll(notation), timer=time.process_time, number=ROLLS) / ROLLS * 1e6


def main() -> int:
    print("| Expression | Pulpbot, µs | d20, µs | Times as fast |\n|---|--:|--:|--:|")
    times = []
    for notation in EXPRESSIONS:
        runs = [(microseconds(ours, notation), microseconds(theirs, notation)) for _ in range(RUNS)]
        our_time, their_time = map(min, zip(*runs, strict=True))
        times.append((our_time, their_time))
        print(f"| `{notation}` | {our_time:.0f} | {their_time:.0f} | {their_time / our_time:.1f} |")
    print()
    our_time, their_time = map(fmean, zip(*times, strict=True))
    ratio = their_time / our_time
    cells = f"{our_time:.0f} µs", f"{their_time:.0f} µs", f"{ratio:.1f} times as fast"
    return report(Figure("Parse, roll and format", *cells, "at least 2", ratio >= 2))


if __name__ == "__main__":
    sys.exit(main())
