"""The total of the dice that are kept, without listing the ways the dice can fall."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeAlias

from pulpbot.dice.odds.plans import Budget, Plan, plan
from pulpbot.dice.odds.ways import Ways

# A die's faces with their weights, and how many such dice there are.
Group: TypeAlias = tuple[Ways, int]
Score: TypeAlias = Callable[[int], int]


def kept(budget: Budget, groups: Sequence[Group], ranks: range, score: Score) -> Plan:
    """`ranks` are the places that count when the dice are lined up, with 0 the lowest."""
    size = sum(count for _, count in groups)
    # Work from the nearer end: whatever lies past the last kept die need not be told apart.
    from_top = size - ranks.start < ranks.stop
    if from_top:
        ranks = range(size - ranks.stop, size - ranks.start)
    scores = [score(face) for faces, _ in groups for face in faces]
    low, high = len(ranks) * min(scores), len(ranks) * max(scores)
    bits = sum(count * math.log2(sum(faces.values())) for faces, count in groups)
    if ranks == range(1):
        budget.spend(len(scores) * len(groups) * 10, bits, bits / 20)
        return plan(budget, low, high, bits, lambda: _outermost(groups, score, from_top))
    spans = [(min(faces), max(faces), min(count + 1, ranks.stop)) for faces, count in groups]
    totals_so_far = 1 + (len(ranks) - 1) * (max(scores) - min(scores)) // 4
    for (faces, _), (bottom, top, choices) in zip(groups, spans, strict=True):
        states = math.prod(others for under, over, others in spans if under < over and under <= top and bottom <= over)
        budget.spend(len(faces) * states * (choices // 2 + 2) * (totals_so_far + 15), bits, bits / 4)
    return plan(budget, low, high, bits, lambda: _deal(groups, ranks, score, from_top))


def _outermost(groups: Sequence[Group], score: Score, from_top: bool) -> Ways:
    """The highest die shows a face if none is above it, but not all are below it. The lowest is the mirror of that."""
    reached, counts = [0] * len(groups), [count for _, count in groups]
    ways: Ways = defaultdict(int)
    all_short = 0
    for face, group, weight in sorted(_faces(groups), reverse=not from_top):
        reached[group] += weight
        none_past = math.prod(map(pow, reached, counts))
        if none_past:
            ways[score(face)] += none_past - all_short
        all_short = none_past
    return dict(ways)


def _faces(groups: Sequence[Group]) -> list[tuple[int, int, int]]:
    return [(face, group, weight) for group, (faces, _) in enumerate(groups) for face, weight in faces.items()]


def _deal(groups: Sequence[Group], ranks: range, score: Score, from_top: bool) -> Ways:
    """Take the faces in order, deciding for each how many of the dice not yet placed show it."""
    size = sum(count for _, count in groups)
    faces_left = [sum(faces.values()) for faces, _ in groups]
    states: dict[tuple[int, ...], Ways] = {tuple(count for _, count in groups): {0: 1}}
    finished: Ways = defaultdict(int)
    for face, group, weight in sorted(_faces(groups), reverse=from_top):
        following: dict[tuple[int, ...], Ways] = defaultdict(lambda: defaultdict(int))
        worth, later = score(face), faces_left[group] - weight
        for unplaced, totals in states.items():
            placed, waiting = size - sum(unplaced), unplaced[group]
            first_kept = max(placed, ranks.start)
            # Every way on from here, less those that leave a kept place empty, fills the kept places with this face.
            finishing = faces_left[group] ** waiting
            for showing in range(0 if later else waiting, min(waiting + 1, ranks.stop - placed)):
                ways = math.comb(waiting, showing) * weight**showing
                finishing -= ways * later ** (waiting - showing)
                state = (*unplaced[:group], waiting - showing, *unplaced[group + 1 :])
                _add(following[state], totals, worth * max(0, placed + showing - first_kept), ways)
            if finishing:
                others = math.prod(faces_left[other] ** left for other, left in enumerate(unplaced) if other != group)
                _add(finished, totals, worth * (ranks.stop - first_kept), finishing * others)
        states, faces_left[group] = following, later
    return dict(finished)


def _add(into: Ways, totals: Ways, gain: int, ways: int) -> None:
    for total, weight in totals.items():
        into[total + gain] += weight * ways
