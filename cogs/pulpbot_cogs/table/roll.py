from typing import Any

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from pulpbot.chat.client import play
from pulpbot.chat.commands import options_of
from pulpbot.table.rolls import Roll
from pulpbot_cogs.table.anywhere import anywhere
from pulpbot_cogs.table.roll_options import Notation, spelled_out


class Rolling(Cog):
    @app_commands.command(description="Roll any dice.")
    @app_commands.describe(dice="Such as 2d6+3, d100<=45 or 4d6kh3, or the name of a saved roll")
    @anywhere
    @options_of(Roll, "dice label times show")
    async def roll(self, interaction: Interaction, /, dice: Notation, **typed: Any) -> None:
        notation, name = await spelled_out(interaction, dice)
        await play(interaction, Roll(notation=notation, label=typed.pop("label") or name, **typed))
