from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from pulpbot.chat.client import play
from pulpbot.table.rolls import Roll, Show
from pulpbot_cogs.options import Words
from pulpbot_cogs.table.anywhere import anywhere
from pulpbot_cogs.table.roll_options import Notation, spelled_out


class Rolling(Cog):
    @app_commands.command()
    @anywhere
    async def roll(
        self,
        interaction: Interaction,
        dice: Notation,
        label: Words = "",
        times: Range[int, 1, 50] = 1,
        show: Show = "everyone",
    ) -> None:
        """Roll any dice.

        Args:
            dice: Such as 2d6+3, d100<=45 or 4d6kh3, or the name of a saved roll
            label: What the roll is for
            times: Roll it this many times
            show: Who sees the result
        """
        notation, name = await spelled_out(interaction, dice)
        await play(interaction, Roll(notation=notation, label=label or name, times=times, show=show))
