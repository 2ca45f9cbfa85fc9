"""Options that several commands share."""

from collections.abc import Callable
from typing import TypeVar

from discord import Interaction
from discord.app_commands import Command, Range, Transform, describe

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.core.action import Action
from pulpbot.world.options import _anyone, _own, _several
from pulpbot.world.options import suggest_sheets as suggest_sheets

CogClass = TypeVar("CogClass", bound=type)

# What discord.py puts for an option that the docstring leaves out.
_UNDESCRIBED = "…"


async def play_as_typed(interaction: Interaction, action: type[Action]) -> None:
    """For commands with many options: each one that was given fills the action's field of the same name."""
    await play(interaction, action.model_validate(dict(iter(interaction.namespace))))


def usual_options(**usual: str) -> Callable[[CogClass], CogClass]:
    """Describe a cog's recurring options once. A command's docstring may still describe one its own way."""

    def fill_in(cog: CogClass) -> CogClass:
        for command in vars(cog).values():
            if isinstance(command, Command):
                own = {each.name: each.description for each in command.parameters}
                describe(**own | {name: usual[name] for name in own if own[name] == _UNDESCRIBED})(command)
        return cog

    return fill_in


Who = Transform[str, Suggest(_own)]
Anyone = Transform[str, Suggest(_anyone)]
Several = Transform[str, Suggest(_several, length=1000)]
Name = Range[str, 1, 100]
Words = Range[str, 1, 200]
Modifier = Range[int, -500, 500]
Score = Range[int, 1, 200]
