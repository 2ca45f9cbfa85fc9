from discord import Interaction, app_commands
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.game.clock import Activity, PassTime
from pulpbot_cogs.options import Words


class Time(GroupCog, name="time", description="The game's clock"):
    @app_commands.command(name="pass")
    async def pass_time(self, interaction: Interaction, amount: Words, activity: Activity = "normal") -> None:
        """GM: move the game's clock on. Wounds bleed or heal, and drugs wear off.

        Args:
            amount: Such as 3s, 10 min, 2 hours or 1 day
            activity: Rest and sleep heal; exertion worsens lethal wounds
        """
        await play(interaction, PassTime(amount=amount, activity=activity))
