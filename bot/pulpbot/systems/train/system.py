"""Trains, as the rest of the bot knows them."""

from pulpbot.core.system import System
from pulpbot.systems.train.rule_tables import TABLES, WORKED
from pulpbot.systems.train.scene import TrainScene
from pulpbot.systems.train.tables import TRAIN

SYSTEMS = [
    System(
        id="train",
        name="Trains",
        credit="Iron Horse of Pulp Destruction (Devil's Workshop), for d20 Modern",
        activities=(TrainScene,),
        tables=TABLES,
        also=("iron horse", "d20 modern"),
        figures={"train": TRAIN},
        worked=WORKED,
    )
]
