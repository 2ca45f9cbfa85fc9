"""Trains as the rule look-up knows them."""

from pulpbot.game.rulebook import System
from pulpbot.systems.train.rule_tables import TABLES, WORKED
from pulpbot.systems.train.tables import TRAIN

SYSTEMS = [
    System(
        id="train",
        name="Trains",
        credit="Iron Horse of Pulp Destruction (Devil's Workshop), for d20 Modern",
        tables=TABLES,
        also=("iron horse", "d20 modern"),
        figures={"train": TRAIN},
        worked=WORKED,
    )
]
