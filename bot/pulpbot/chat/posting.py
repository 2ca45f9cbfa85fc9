"""Messages that answer no interaction: posts at the table, and DMs."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

import discord

from pulpbot.chat.faults import log_fault
from pulpbot.chat.layout import merged, pages
from pulpbot.chat.replying import UNSENT
from pulpbot.chat.uploads import uploads_of
from pulpbot.game.messages import Message
from pulpbot.referee.referee import Referee

_DM_TROUBLES = {50007: "has DMs closed", 50278: "shares no server with me"}
_OPENED_AT_ONCE = 5
_UNREACHABLE = "could not be reached just now"


async def post(
    channel: discord.PartialMessageable, messages: Sequence[Message], upload_limit: int, silent: bool = False
) -> None:
    for message in merged(messages):
        for page in pages(message, await uploads_of(message, upload_limit)):
            await channel.send(**page.for_sending(), silent=silent)


@dataclass(frozen=True, slots=True)
class Letter:
    messages: Sequence[Message]
    upload_limit: int
    # The game that holds it for its reader's next command if it cannot be sent. With 0, none does.
    game_id: int = 0
    silent: bool = False


class Outbox:
    """Each reader's DMs go in order, and those that pile up behind Discord's rate limit go as one."""

    def __init__(self, client: discord.Client, referee: Referee, keep: Callable[[asyncio.Task[None]], None]) -> None:
        """`keep` holds on to each task that is sending, so that the bot can wait for it before it closes."""
        self._client = client
        self._referee = referee
        self._keep = keep
        # By user. discord.py remembers only 128, and Discord blocks a bot that opens DMs too fast.
        self._channels: dict[int, int] = {}
        self._opening = asyncio.Semaphore(_OPENED_AT_ONCE)
        self._waiting: dict[int, list[tuple[Letter, asyncio.Future[str]]]] = {}

    def send(self, reader: int, letter: Letter) -> asyncio.Future[str]:
        """It goes whether or not anyone waits for the result: what was wrong with the reader's DMs, if anything."""
        if reader not in self._waiting:
            self._waiting[reader] = []
            self._keep(asyncio.create_task(self._empty_tray(reader)))
        trouble: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._waiting[reader].append((letter, trouble))
        return trouble

    async def _empty_tray(self, reader: int) -> None:
        tray = self._waiting[reader]
        while tray:
            trouble = await self._open(reader)
            taken, tray[:] = list(tray), []
            for _, alike in groupby(taken, key=lambda pair: (pair[0].game_id, pair[0].silent)):
                letters, results = zip(*alike, strict=True)
                outcome = await self._send_or_hold(reader, letters, trouble)
                for result in results:
                    if not result.cancelled():
                        result.set_result(outcome)
        del self._waiting[reader]

    async def _open(self, reader: int) -> str:
        try:
            if reader not in self._channels:
                async with self._opening:
                    self._channels[reader] = (await self._client.create_dm(discord.Object(reader))).id
        except Exception as error:
            return _trouble(error)
        return ""

    async def _send_or_hold(self, reader: int, letters: Sequence[Letter], trouble: str) -> str:
        first, messages = letters[0], [message for letter in letters for message in letter.messages]
        try:
            if not trouble:
                channel = self._client.get_partial_messageable(self._channels[reader])
                await post(channel, messages, first.upload_limit, first.silent)
        except Exception as error:
            trouble = _trouble(error)
        if trouble and first.game_id:
            try:
                await self._referee.hold(first.game_id, reader, messages)
            except Exception as error:
                log_fault(error)
        return trouble


def _trouble(error: Exception) -> str:
    if not isinstance(error, UNSENT):
        log_fault(error)
    return _DM_TROUBLES.get(getattr(error, "code", 0), _UNREACHABLE)
