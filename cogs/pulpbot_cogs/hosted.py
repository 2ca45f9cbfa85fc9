import gc

from discord.ext.commands import Cog

from pulpbot.chat.client import BotCog
from pulpbot.referee.pace import Pace

# More than a busy moment's commands hold between them, so that most objects die before they are ever looked at.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


class Hosted(BotCog):
    """What a bot needs on Discord, but not at the practice table, where scripts type."""

    @Cog.listener()
    async def on_socket_event_type(self, event: str) -> None:
        """Only a real gateway raises this, and does so before it delivers any command."""
        self.bot.remove_listener(self.on_socket_event_type)
        self.bot.referee.pace = Pace()
        # The code and the rules last as long as the process. Searching them for garbage would pause every game.
        gc.collect()
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
