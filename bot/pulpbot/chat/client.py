"""The Discord client."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from pulpbot.chat.controls import ButtonItem, MenuItem, submit_form
from pulpbot.chat.delivery import Delivery, PostRoom, defer
from pulpbot.chat.faults import log_fault
from pulpbot.chat.posting import Outbox
from pulpbot.chat.replying import Reply
from pulpbot.chat.sight import Sight
from pulpbot.chat.trackers import Trackers
from pulpbot.dice.source import DiceCup
from pulpbot.game.action import Action
from pulpbot.game.messages import note
from pulpbot.game.turn import Caller
from pulpbot.referee.opening import Press
from pulpbot.referee.pace import Pace
from pulpbot.referee.referee import Referee
from pulpbot.referee.resolving import Outcome
from pulpbot.store.database import Database

logger = logging.getLogger("pulpbot")

# Docker kills a container ten seconds after asking it to stop.
SECONDS_TO_FINISH = 8
SECONDS_TO_HOLD_DMS = 1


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
        can_see=Sight(interaction).can_see,
    )


class _Commands(app_commands.CommandTree["Pulpbot"]):
    async def interaction_check(self, interaction: discord.Interaction["Pulpbot"]) -> bool:
        self.client.attend(interaction)
        return True


class Pulpbot(commands.AutoShardedBot):
    referee: Referee
    _post_room: PostRoom

    def __init__(
        self,
        database_path: Path,
        dice: DiceCup,
        cogs: Sequence[type[commands.Cog]],
        defer_after: float | None = None,
        pace: Pace | None = None,
    ) -> None:
        """Anything still unanswered after `defer_after` seconds is deferred. Offline, there is no hurry and no pace."""
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Commands,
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
        self._defer_after = defer_after
        self._pace = pace
        self._in_flight: set[asyncio.Task[Any]] = set()
        self.tree.error(self._on_command_error)

    @property
    def database(self) -> Database:
        """For upkeep that no user asks for. Commands go through the referee."""
        if self._database is None:
            raise RuntimeError("the database is not open")
        return self._database

    async def setup_hook(self) -> None:
        self._database = await Database.open(self._database_path)
        self.referee = Referee(self._database, self._dice, discord.utils.utcnow, self._pace)
        self._post_room = PostRoom(
            self.referee, Trackers(self, self.referee), Outbox(self, self.referee, self._wait_for_at_close)
        )
        self.add_dynamic_items(ButtonItem, MenuItem)
        for cog in self._cog_types:
            # A cog that works on its own, not only when asked, takes the bot.
            await self.add_cog(cog(self) if issubclass(cog, BotCog) else cog())
        # Commands belong to the application, so one process speaks for all.
        if self.shard_ids is None or 0 in self.shard_ids:
            await self.tree.sync()

    async def close(self) -> None:
        """Take no more commands, and let those in flight commit and answer."""
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_TO_FINISH):
                await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
                while self._in_flight:
                    await asyncio.wait(self._in_flight)
        if self._in_flight:
            logger.warning("Stopping with %d commands unfinished.", len(self._in_flight))
        for task in self._in_flight:
            task.cancel()
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=SECONDS_TO_HOLD_DMS)
        await super().close()
        if database := self._database:
            self._database = None
            await database.close()

    async def on_ready(self) -> None:
        logger.info("Connected as %s, in %d servers.", self.user, len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await submit_form(interaction)

    def attend(self, interaction: discord.Interaction) -> None:
        """The current task is answering this: defer it if it runs late, and wait for it before closing."""
        task = asyncio.current_task()
        if task is None or task in self._in_flight:
            return
        self._wait_for_at_close(task)
        if self._defer_after and interaction.type is not discord.InteractionType.autocomplete:
            timer = self.loop.call_later(self._defer_after, Reply.to(interaction).defer_now)
            task.add_done_callback(lambda _: timer.cancel())

    def _wait_for_at_close(self, task: asyncio.Task[Any]) -> None:
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)

    async def play(self, interaction: discord.Interaction, request: Action | Press) -> None:
        self.attend(interaction)
        caller = caller_of(interaction)
        try:
            if await self.referee.is_slow(request):
                await defer(interaction)
            outcome = await self.referee.run(caller, request)
        except sqlite3.OperationalError as error:
            await self._apologise(interaction, error, "I could not save that, so nothing was changed. Try it again.")
        except Exception as error:
            await self._apologise(interaction, error, "Something went wrong on my side, and nothing was changed.")
        else:
            await self.deliver(interaction, caller, outcome)

    async def deliver(self, interaction: discord.Interaction, caller: Caller, outcome: Outcome) -> None:
        try:
            await Delivery(interaction, caller, outcome, self._post_room).send()
        except Exception as error:
            apology = "That is done and saved, but I could not show all of it. `/last` shows it without rolling again."
            await self._apologise(interaction, error, apology)

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        cause = error.__cause__ or error
        await self._apologise(interaction, cause, "I could not read that command, and nothing was changed. Try again.")

    async def _apologise(self, interaction: discord.Interaction, error: BaseException, apology: str) -> None:
        log_fault(error)
        await Delivery(interaction, caller_of(interaction), Outcome([note(apology)]), self._post_room).send()


class BotCog(commands.Cog):
    def __init__(self, bot: Pulpbot) -> None:
        self.bot = bot


def bot_of(interaction: discord.Interaction) -> Pulpbot:
    return cast(Pulpbot, interaction.client)


async def play(interaction: discord.Interaction, action: Action) -> None:
    """All that a cog does with an action."""
    await bot_of(interaction).play(interaction, action)
