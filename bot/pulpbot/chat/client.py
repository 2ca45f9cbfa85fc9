"""The Discord client."""

import logging
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from pulpbot.chat.controls import ButtonItem, MenuItem, submit_form
from pulpbot.chat.delivery import Delivery, defer, note
from pulpbot.dice.source import DiceCup
from pulpbot.game.action import Action
from pulpbot.game.turn import Caller
from pulpbot.referee.referee import Outcome, Press, Referee
from pulpbot.store.database import Database

logger = logging.getLogger("pulpbot")


def _is_guest(interaction: discord.Interaction) -> bool:
    if interaction.guild_id is None:
        return interaction.context.private_channel
    # Not `is_user_integration`, which can be false for a button on a roll that someone else's install posted.
    return bool(interaction._integration_owners) and not interaction.is_guild_integration()


def caller_of(interaction: discord.Interaction) -> Caller:
    channel, channel_id = interaction.channel, interaction.channel_id or 0
    is_guest = _is_guest(interaction)
    return Caller(
        user_id=interaction.user.id,
        name=interaction.user.display_name,
        guild_id=None if is_guest else interaction.guild_id,
        is_guest=is_guest,
        channel_id=channel_id,
        home_channel_id=channel.parent_id if isinstance(channel, discord.Thread) else channel_id,
        manages_server=interaction.permissions.manage_guild,
        manages_channels=interaction.permissions.manage_channels,
        upload_limit=interaction.filesize_limit,
    )


class Pulpbot(commands.Bot):
    referee: Referee

    def __init__(self, database_path: Path, dice: DiceCup, cogs: Sequence[type[commands.Cog]]) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
            max_messages=None,
        )
        self._database_path = database_path
        self._database: Database | None = None
        self._dice = dice
        self._cog_types = cogs
        self.tree.error(self._on_command_error)

    @property
    def database(self) -> Database:
        """For upkeep that no user asks for. Commands go through the referee."""
        if self._database is None:
            raise RuntimeError("the database is not open")
        return self._database

    async def setup_hook(self) -> None:
        self._database = await Database.open(self._database_path)
        self.referee = Referee(self._database, self._dice, discord.utils.utcnow)
        self.add_dynamic_items(ButtonItem, MenuItem)
        for cog in self._cog_types:
            # A cog that works on its own, not only when asked, takes the bot.
            await self.add_cog(cog(self) if issubclass(cog, BotCog) else cog())
        await self.tree.sync()

    async def close(self) -> None:
        await super().close()
        if database := self._database:
            self._database = None
            await database.close()

    async def on_ready(self) -> None:
        logger.info("Connected as %s, in %d servers.", self.user, len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await submit_form(interaction)

    async def play(self, interaction: discord.Interaction, request: Action | Press) -> None:
        caller = caller_of(interaction)
        try:
            if await self.referee.is_slow(request):
                await defer(interaction)
            outcome = await self.referee.run(caller, request)
        except Exception as error:
            await self._apologise(interaction, error, "Something went wrong on my side, and nothing was changed.")
            return
        try:
            await Delivery(interaction, caller, outcome, self.referee).send()
        except Exception as error:
            await self._apologise(interaction, error, "That is done and saved, but I could not show all of it.")

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        cause = error.__cause__ or error
        await self._apologise(interaction, cause, "I could not read that command, and nothing was changed. Try again.")

    async def _apologise(self, interaction: discord.Interaction, error: BaseException, apology: str) -> None:
        # The error's own text can quote a secret, so the log gets only its type and where it was raised.
        where = "".join(traceback.format_tb(error.__traceback__))
        logger.error("%s\n%s", type(error).__name__, where, extra={"error": error})
        with suppress(discord.HTTPException):
            await Delivery(interaction, caller_of(interaction), Outcome([note(apology)]), self.referee).send()


class BotCog(commands.Cog):
    def __init__(self, bot: Pulpbot) -> None:
        self.bot = bot


def bot_of(interaction: discord.Interaction) -> Pulpbot:
    return cast(Pulpbot, interaction.client)


async def play(interaction: discord.Interaction, action: Action) -> None:
    """All that a cog does with an action."""
    await bot_of(interaction).play(interaction, action)
