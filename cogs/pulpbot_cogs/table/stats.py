from typing import Any

from discord import Interaction, User, app_commands
from discord.ext.commands import Cog

from pulpbot.chat.client import play
from pulpbot.chat.commands import options_of
from pulpbot.table.stats import ShowStats


class Stats(Cog):
    @app_commands.command(description="Are the dice fair? Chart open rolls against what fair dice would give.")
    @app_commands.describe(user="One player; the whole table if left out")
    @options_of(ShowStats, "user die")
    async def stats(self, interaction: Interaction, /, user: User | None = None, **typed: Any) -> None:
        await play(interaction, ShowStats(user_id=user.id if user else None, **typed))
