import logging
import sqlite3

from discord import Guild, Interaction, app_commands
from discord.ext import tasks
from discord.ext.commands import Cog
from discord.utils import utcnow

from pulpbot.chat.client import BotCog, play
from pulpbot.referee.record.privacy import ShowPrivacy
from pulpbot.store import contents, servers

logger = logging.getLogger("pulpbot")


class Privacy(Cog):
    @app_commands.command()
    async def privacy(self, interaction: Interaction) -> None:
        """See what I keep about you, get a copy, or erase it."""
        await play(interaction, ShowPrivacy())


class Removals(BotCog):
    """Erases the games of servers that removed the bot. A server in an outage is still in `bot.guilds`."""

    # While the bot is cut off, its list of servers may be out of date.
    _connected = False

    async def cog_load(self) -> None:
        self._twice_daily.start()

    async def cog_unload(self) -> None:
        self._twice_daily.cancel()

    @Cog.listener("on_ready")
    @Cog.listener("on_resumed")
    async def _on_connect(self) -> None:
        self._connected = True
        await self._sweep()

    @Cog.listener("on_disconnect")
    async def _on_disconnect(self) -> None:
        self._connected = False

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_remove")
    async def _on_change(self, guild: Guild) -> None:
        await self._sweep()

    @tasks.loop(hours=12)
    async def _twice_daily(self) -> None:
        # An error that reached the loop would end it for good.
        try:
            await self._sweep()
        except sqlite3.Error:
            logger.exception("Could not check for removed servers. I will try again later.")

    async def _sweep(self) -> None:
        if not self._connected or self.bot.user is None:
            return
        async with self.bot.database.transaction() as db:
            await servers.take_roll_call(db, self.bot.user.id, [guild.id for guild in self.bot.guilds], utcnow())
            erased = await servers.erase_removed(db, self.bot.user.id, utcnow())
            await contents.drop_stale_imports(db)
        if erased:
            logger.info("Erased the games of %d servers that removed the bot.", erased)
