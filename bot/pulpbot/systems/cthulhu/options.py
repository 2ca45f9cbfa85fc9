"""Options that the Call of Cthulhu commands share."""

from typing import Annotated

from pulpbot.core.options import MODIFIER, Takes, from_names
from pulpbot.systems.cthulhu.tables import LOCATION_NAMES
from pulpbot.world.options import SEVERAL

PERCENT = Takes(0, 999)
# People write a penalty with its minus and without, and mean the same.
PENALTY = Takes(-100, 100)
BONUS = Takes(-100, 100)
ACTIONS = Takes(1, 6)
AMOUNT = Takes(1, 50)
CHARACTERISTIC = Takes(1, 999)
LOCATION = from_names(LOCATION_NAMES)

Modifier = Annotated[int, MODIFIER, "Added to the chance"]
Group = Annotated[str | None, SEVERAL, "Yours if left out; the GM may name a group"]
GunDamage = Annotated[str | None, AMOUNT, "Such as 2d6+4; from your gun if left out"]
Armour = Annotated[int | None, PERCENT, "The target's; from their sheet if left out"]
