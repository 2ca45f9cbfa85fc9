"""Option types that the Call of Cthulhu commands share."""

from collections.abc import Callable, Iterable
from typing import Any

from discord import Interaction
from discord.app_commands import Range

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.game.action import Action
from pulpbot.game.names import Names
from pulpbot.game.turn import Asker

Percent = Range[int, 0, 999]
# People write a penalty with its minus and without, and mean the same.
Penalty = Range[int, -100, 100]
Amount = Range[str, 1, 50]
Characteristic = Range[int, 1, 999]


async def play_as_typed(interaction: Interaction, action: type[Action]) -> None:
    """For commands with many options: each one that was given fills the action's field of the same name."""
    await play(interaction, action.model_validate(dict(iter(interaction.namespace))))


def suggest_from(names: Callable[[Asker], Names[Any]], several: bool = False) -> Suggest:
    """With `several`, it completes the last name of a list."""

    def suggest(asker: Asker, typed: str, options: dict[str, Any]) -> Iterable[str]:
        earlier, comma, last = typed.rpartition(",") if several else ("", "", typed)
        known = names(asker)
        return [f"{earlier}{comma} " * bool(comma) + known.name(thing) for thing in known.nearest(last)]

    return Suggest(suggest)
