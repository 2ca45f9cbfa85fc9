"""Keeping each game's tracker message up to date, with as few edits as Discord's rate limit calls for."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from pulpbot.chat.layout import Page, pages
from pulpbot.chat.replying import UNSENT
from pulpbot.game.messages import TABLE, Card, Message
from pulpbot.game.text import small
from pulpbot.referee.referee import Referee
from pulpbot.store.trackers import Tracker

_CLOSED = Card(text=small("This tracker has closed."))


class Trackers:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._channel = client.get_partial_messageable
        self._referee = referee
        self._editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._queued: set[int] = set()

    async def show(self, game_id: int, table: int) -> None:
        # An edit that is still waiting its turn will show this change too.
        if game_id in self._queued:
            return
        self._queued.add(game_id)
        async with self._editing.setdefault(game_id, asyncio.Lock()):
            self._queued.remove(game_id)
            shown: list[Card | None] = []
            # Look again after each edit: it may have landed on top of a newer one from another process.
            while True:
                async with self._referee.tracker(game_id) as tracker:
                    if tracker is None or shown == [tracker.card]:
                        return
                    shown = [tracker.card]
                    await self._put_up(tracker, table)

    async def _put_up(self, tracker: Tracker, table: int) -> None:
        """Edit it in place, or post it afresh if it cannot be edited or the table has moved."""
        if tracker.posted:
            live = tracker.card if tracker.posted[0] == table else None
            if await self._edit(*tracker.posted, live or _CLOSED) and live:
                return
        tracker.posted = None
        if tracker.card:
            with suppress(*UNSENT):
                tracker.posted = (table, (await self._channel(table).send(**_page(tracker.card).for_sending())).id)

    async def _edit(self, channel_id: int, message_id: int, card: Card) -> bool:
        """False if it never can be: it was deleted, or its thread was archived. An outage waits for the next change."""
        try:
            await self._channel(channel_id).get_partial_message(message_id).edit(**_page(card).for_editing())
        except UNSENT as error:
            return not (isinstance(error, discord.HTTPException) and error.status < 500)
        return True


def _page(card: Card) -> Page:
    first, *more = pages(Message(audience=TABLE, card=card))
    if more and first.embed:
        first.embed.set_footer(text="There is more: /fight status")
    return first
