from discord import Interaction, app_commands
from discord.ext.commands import Cog

from pulpbot.chat.client import bot_of, caller_of
from pulpbot.table.last import last_outcome
from pulpbot_cogs.table.anywhere import anywhere


class Last(Cog):
    @app_commands.command()
    @anywhere
    async def last(self, interaction: Interaction) -> None:
        """Show your latest result again, to whoever it was for, without rolling again."""
        bot, caller = bot_of(interaction), caller_of(interaction)
        await bot.deliver(interaction, caller, await last_outcome(bot.referee, bot.database, caller))
