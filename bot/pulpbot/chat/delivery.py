"""The only code that sends. It takes each message to its audience and to nobody else."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import discord

from pulpbot.chat.layout import Page, modal, pages
from pulpbot.chat.uploads import uploads_of
from pulpbot.game.messages import ASKER, GM, TABLE, Card, Message, player
from pulpbot.game.text import lines, mention, small
from pulpbot.game.turn import Caller
from pulpbot.referee.referee import Outcome, Referee


def note(text: str) -> Message:
    return Message(audience=ASKER, card=Card(text=text))


async def defer(interaction: discord.Interaction) -> None:
    """Acknowledge in private, with a placeholder that the first private reply will fill."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=True)
        interaction.extras["placeholder"] = True


@dataclass(frozen=True)
class Delivery:
    interaction: discord.Interaction
    caller: Caller
    outcome: Outcome
    referee: Referee

    async def send(self) -> None:
        """The reply comes first, since Discord allows it only three seconds. The rest goes out even if it fails."""
        try:
            await self._answer()
        finally:
            if self.outcome.tracker_changed:
                await self._show_tracker()
            troubles = [await self._post(), *[await self._dm(reader) for reader in self._dm_readers()]]
        if trouble := lines(*troubles):
            await self._reply(note(trouble))

    @property
    def _in_dm(self) -> bool:
        """With the bot alone, where nothing needs hiding."""
        return self.caller.guild_id is None and not self.caller.is_guest

    def _for(self, user_id: int) -> list[Message]:
        mine = [player(user_id), *([GM] if user_id in self.outcome.gms else [])]
        return [message for message in self.outcome.messages if message.audience in mine]

    @property
    def _public(self) -> list[Message]:
        return [message for message in self.outcome.messages if message.audience == TABLE]

    async def _answer(self) -> None:
        interaction, outcome = self.interaction, self.outcome
        if outcome.form:
            await interaction.response.send_modal(modal(outcome.form))
            return
        mine = self._for(interaction.user.id)
        replies = [message for message in outcome.messages if message.audience == ASKER or message in mine]
        if not outcome.posts_apart:
            replies = self._public + replies
        elif self._public and outcome.table not in (None, interaction.channel_id):
            # The GM cannot see the table from here.
            replies = [
                note(lines(small(f"For <#{outcome.table}>:"), *(m.card.markdown for m in self._public))),
                *replies,
            ]
        # Only the first response can take the place of a message.
        replies.sort(key=lambda message: not message.replaces)
        if interaction.extras.get("placeholder"):
            # Whatever is sent first takes the placeholder's place and stays private, so that must be a private reply.
            private = [message for message in replies if message.audience != TABLE]
            first = private[0] if private else note("Posted." if self._public else "Done.")
            replies = [first, *(message for message in replies if message is not first)]
        if not replies and interaction.message:
            await interaction.response.defer()
        elif not replies:
            await self._reply(note("Posted." if self._public else "Done."))
        for message in _merged(replies):
            await self._reply(message)

    async def _reply(self, message: Message) -> None:
        interaction = self.interaction
        private = message.audience != TABLE and not self._in_dm
        source = interaction.message
        replaces = message.replaces and source is not None and source.flags.ephemeral == private
        for page in await self._pages(message):
            if interaction.extras.get("placeholder"):
                await interaction.edit_original_response(**page.for_editing())
                del interaction.extras["placeholder"]
            elif interaction.response.is_done():
                await interaction.followup.send(**page.for_sending(), ephemeral=private)
            elif replaces:
                await interaction.response.edit_message(**page.for_editing())
            else:
                await interaction.response.send_message(**page.for_sending(), ephemeral=private)

    async def _pages(self, message: Message) -> list[Page]:
        return pages(message, await uploads_of(message, self.caller.upload_limit))

    async def _post(self) -> str:
        """Send the public part as plain messages, which do not point back at what the GM typed."""
        table = self.outcome.table
        if not self.outcome.posts_apart or not self._public:
            return ""
        if table is None:
            return "It is done, but this game has no table to show it at. Choose one: `/game settings table:#channel`."
        channel = self.interaction.client.get_partial_messageable(table)
        try:
            for message in _merged(self._public):
                for page in await self._pages(message):
                    await channel.send(**page.for_sending())
        except discord.HTTPException:
            return lines(
                f"It is done, but I could not post in <#{table}>. Give me View Channel, Send Messages, Embed Links and "
                "Attach Files there, or choose another table: `/game settings table:#channel`. "
                "The players have not seen this:",
                *(message.card.markdown for message in self._public),
            )
        return ""

    async def _show_tracker(self) -> None:
        """Edit it in place, or post it afresh if it was deleted or the table has moved."""
        channel_of, table = self.interaction.client.get_partial_messageable, self.outcome.table
        async with self.referee.tracker(self.outcome.game_id) as tracker:
            if tracker is None or table is None:
                return
            live = tracker.card and tracker.posted and tracker.posted[0] == table
            if tracker.posted:
                old = channel_of(tracker.posted[0]).get_partial_message(tracker.posted[1])
                try:
                    await old.edit(**_tracker_page(tracker.card if live else None).for_editing())
                except discord.NotFound:
                    live = False
                except discord.HTTPException:
                    pass
            if not live:
                tracker.posted = None
                with suppress(discord.HTTPException):
                    if tracker.card:
                        tracker.posted = (
                            table,
                            (await channel_of(table).send(**_tracker_page(tracker.card).for_sending())).id,
                        )

    def _dm_readers(self) -> list[int]:
        players = [message.audience.user_id for message in self.outcome.messages if message.audience.user_id]
        return list(dict.fromkeys([*self.outcome.gms, *players]))

    async def _dm(self, reader: int) -> str:
        is_caller = reader == self.interaction.user.id
        messages = self._for(reader)
        if is_caller:
            # They have the reply. A GM's secrets go to the DM as well, where they last.
            messages = [message for message in messages if message.audience == GM and not self._in_dm]
        if not messages:
            return ""
        try:
            channel = await self.interaction.client.create_dm(discord.Object(reader))
            for message in _merged(messages):
                for page in await self._pages(message):
                    await channel.send(**page.for_sending(), silent=is_caller)
        except discord.HTTPException:
            await self.referee.hold(self.outcome.game_id, reader, messages)
            # A player is never told: that a DM was tried at all can be a secret.
            if not is_caller and self.interaction.user.id in self.outcome.gms:
                return f"{mention(reader)} has DMs closed. It will wait for their next command."
        return ""


def _tracker_page(card: Card | None) -> Page:
    first, *more = pages(Message(audience=TABLE, card=card or Card(text=small("This tracker has closed."))), [])
    if more and first.embed:
        first.embed.set_footer(text="There is more: /fight status")
    return first


def _merged(messages: Sequence[Message]) -> list[Message]:
    """Join neighbours that the same people see, so that one command fills as little of a phone as it can."""
    merged: list[Message] = []
    for message in messages:
        last = merged[-1] if merged else None
        if (
            last
            and (last.audience == TABLE) == (message.audience == TABLE)
            and not (last.controls or last.files or last.replaces or message.replaces or message.card.title)
        ):
            card = Card(title=last.card.title, text=lines(last.card.text, message.card.text))
            merged[-1] = message.model_copy(update={"card": card, "ping": last.ping + message.ping})
        else:
            merged.append(message)
    return merged
