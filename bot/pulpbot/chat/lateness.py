"""How long an interaction took to arrive. Its id says when it was made, but the host's clock may be wrong."""

import discord

# It may really have been late, so not all of its age is blamed on the clock.
_SECONDS_OF_DOUBT = 0.5


class Lateness:
    def __init__(self) -> None:
        # How old a prompt interaction looks by this clock.
        self._usual = 0.0

    def of(self, interaction: discord.Interaction) -> float:
        """In seconds."""
        age = _apparent_age(interaction)
        self._usual = min(self._usual, age)
        return age - self._usual

    def was_in_time(self, interaction: discord.Interaction) -> None:
        """Discord took an answer to one that looked late, so the clock may be fast. The next prompt one corrects it."""
        self._usual = _apparent_age(interaction) - _SECONDS_OF_DOUBT


def _apparent_age(interaction: discord.Interaction) -> float:
    return (discord.utils.utcnow() - interaction.created_at).total_seconds()
