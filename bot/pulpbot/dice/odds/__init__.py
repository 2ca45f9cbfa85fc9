"""The exact odds of anything the notation can roll."""

from pulpbot.dice.odds.plans import TooCostly
from pulpbot.dice.odds.totals import Odds, odds_of

__all__ = ["Odds", "TooCostly", "odds_of"]
