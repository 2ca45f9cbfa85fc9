"""Option types that the Call of Cthulhu commands share."""

from collections.abc import Callable, Iterable
from typing import Any

from discord.app_commands import Range, Transform

from pulpbot.chat.autocomplete import Suggest
from pulpbot.core.turn import Asker
from pulpbot.systems.cthulhu.tables import LOCATION_NAMES
from pulpbot.words.names import Names

Percent = Range[int, 0, 999]
# People write a penalty with its minus and without, and mean the same.
Penalty = Range[int, -100, 100]
Amount = Range[str, 1, 50]
Characteristic = Range[int, 1, 999]

# Both sets of house rules describe these options alike.
GUNFIGHT_OPTIONS = {
    "gun": "The one you carry if left out",
    "damage": "Such as 2d6+4; from your gun if left out",
    "dex": "From your sheet if left out",
    "name": "For someone with no sheet",
    "who": "Yours if left out; the GM may name a group",
    "armour": "The target's; from their sheet if left out",
}


def suggest_from(names: Callable[[Asker], Names[Any]], several: bool = False) -> Suggest:
    """With `several`, it completes the last name of a list."""

    def suggest(asker: Asker, typed: str, options: dict[str, Any]) -> Iterable[str]:
        earlier, comma, last = typed.rpartition(",") if several else ("", "", typed)
        known = names(asker)
        return [f"{earlier}{comma} " * bool(comma) + known.name(thing) for thing in known.nearest(last)]

    return Suggest(suggest)


Location = Transform[str, suggest_from(lambda asker: LOCATION_NAMES)]
