"""Text options that suggest as the user types, from what that user is allowed to know."""

from collections.abc import Iterable
from contextlib import suppress

import discord
from discord import app_commands

from pulpbot.chat.client import bot_of, caller_of
from pulpbot.core.options import Suggester
from pulpbot.words.refusal import Refusal

MOST_CHOICES = 25
CHOICE_LENGTH = 100


class Suggesting(app_commands.Transformer):
    """A subclass says what is `offered`, and this fits it to Discord's limits."""

    async def offered(self, interaction: discord.Interaction, typed: str) -> Iterable[str | tuple[str, str]]:
        raise NotImplementedError

    async def transform(self, interaction: discord.Interaction, value: str) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction, value: int | float | str
    ) -> list[app_commands.Choice[int | float | str]]:
        offered = _fitting(await self.offered(interaction, str(value)))
        return [app_commands.Choice(name=label, value=meant) for label, meant in offered[:MOST_CHOICES]]


class Suggest(Suggesting):
    def __init__(self, suggester: Suggester, length: int = 200) -> None:
        self._suggester = suggester
        self._length = length

    @property
    def max_value(self) -> int:
        return self._length

    async def transform(self, interaction: discord.Interaction, value: str) -> str:
        """Discord sends a label in place of its value when a command is pasted, or the user changes channel."""
        if " (" not in value:
            return value
        offered = _fitting(await self.offered(interaction, value.partition(" (")[0]))
        return next((meant for label, meant in offered if label == value.strip()), value)

    async def offered(self, interaction: discord.Interaction, typed: str) -> Iterable[str | tuple[str, str]]:
        # Another option may name nobody yet; then there is just nothing to suggest.
        with suppress(Refusal):
            asker = await bot_of(interaction).referee.look(caller_of(interaction))
            return list(self._suggester(asker, typed[: self._length], dict(iter(interaction.namespace))))
        return []


def _fitting(found: Iterable[str | tuple[str, str]]) -> list[tuple[str, str]]:
    """A label that had to be cut could not be read back, so its value stands in for it."""
    pairs = ((item, item) if isinstance(item, str) else item for item in found)
    short = ((label, value) for label, value in pairs if 0 < len(value) <= CHOICE_LENGTH)
    return [(label if len(label) <= CHOICE_LENGTH else value, value) for label, value in short]
