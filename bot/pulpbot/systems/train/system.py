"""Trains as the rule look-up knows them."""

from pulpbot.game.rulebook import System
from pulpbot.systems.train.rule_tables import TABLES

SYSTEMS = [
    System(
        id="train",
        name="Trains",
        credit="Iron Horse of Pulp Destruction (Devil's Workshop), for d20 Modern",
        tables=TABLES,
    )
]
