from discord.ext.commands import Cog

from pulpbot.chat.client import BotCog
from pulpbot.referee.pace import Pace


class Pacing(BotCog):
    """Limits each user's rate of commands on Discord, but not at the practice table, where scripts type."""

    @Cog.listener()
    async def on_socket_event_type(self, event: str) -> None:
        """Only a real gateway raises this, and does so before it delivers any command."""
        self.bot.remove_listener(self.on_socket_event_type)
        self.bot.referee.pace = Pace()
