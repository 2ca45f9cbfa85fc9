"""Locks and safes, by class."""

from collections.abc import Sequence

from pulpbot.core.chance import Chance
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.checks.reading import NUMERALS
from pulpbot.systems.crimefighters.figures.checks import FIGURES, Check, Extra


def against_class(turn: Turn, check: Check, base: Chance, level: int, aids: Sequence[Extra], modifier: int) -> Chance:
    """A bonus given as `modifier` counts as an aid that the book does not list."""
    numeral = NUMERALS[level - 1]
    chance = Chance(base.source, base.base, ((f"class {numeral}", check.per_class * (level - 1)),))
    for aid in aids:
        chance = chance.plus(aid.name, aid.add)
    chance = chance.plus("modifier", modifier)
    if aids or modifier > 0:
        shortfall = FIGURES.least_with_aid - chance.total
        return chance.plus("never hopeless with an aid", shortfall, when=shortfall > 0)
    if chance.total <= 0 or level >= (check.aid_needed_from or level + 1):
        turn.object(f"{check.doing} of class {numeral} is impossible without an aid. Try `details:drill, acid`.")
    return chance
