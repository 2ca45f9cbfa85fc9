from discord import Interaction, User, app_commands
from discord.ext.commands import Cog

from pulpbot.chat.client import play
from pulpbot.table.stats import ShowStats
from pulpbot_cogs.options import Name


class Stats(Cog):
    @app_commands.command()
    async def stats(self, interaction: Interaction, user: User | None = None, die: Name | None = None) -> None:
        """Are the dice fair? Chart open rolls against what fair dice would give.

        Args:
            user: One player; the whole table if left out
            die: Such as d6 or d100; the most rolled if left out
        """
        await play(interaction, ShowStats(user_id=user.id if user else None, die=die))
