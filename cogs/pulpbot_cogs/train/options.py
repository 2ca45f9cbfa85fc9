"""Options that the `/train` commands share."""

from typing import Any

from discord.app_commands import Range, Transform

from pulpbot.chat.autocomplete import Suggest
from pulpbot.core.turn import Asker
from pulpbot.systems.train.attempt import BEST_BONUS
from pulpbot.systems.train.riders import sheetless_names
from pulpbot.world.sheets import Sheet, own_sheets
from pulpbot_cogs.options import suggest_sheets, usual_options


def _riders(asker: Asker, typed: str, options: dict[str, Any]) -> list[str | tuple[str, str]]:
    sheetless = sheetless_names(asker.game).nearest(typed) if asker.is_gm else []
    return [*(rider.name for rider in sheetless), *suggest_sheets(asker, own_sheets(asker, Sheet), typed)]


Rider = Transform[str, Suggest(_riders, length=1000)]
Speed = Range[int, 0, 300]
Bonus = Range[int, -BEST_BONUS, BEST_BONUS]
Cars = Range[int, 1, 200]


train_options = usual_options(
    speed="The train's, in mph; the scene's if left out",
    roof="Freight cars are flat, passenger cars vaulted",
    weather="Rain or snow",
    wind="In mph",
    place="Where you last were if left out, or else the roof",
    cars="How many are cut loose",
    gentle="The change of speed is too smooth to need checks",
    modifier="Anything else that adds to the roll",
    who="You if left out; a GM may type any name, several, or players",
    secret="Only the GM sees the result",
)
