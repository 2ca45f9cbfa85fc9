"""Messages that answer no interaction: posts at the table, and DMs."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import discord

from pulpbot.chat.faults import log_fault
from pulpbot.chat.layout import CONTENT_LENGTH, merged, pages
from pulpbot.chat.replying import UNSENT
from pulpbot.chat.uploads import uploads_of
from pulpbot.core.messages import Message
from pulpbot.referee.referee import Referee

_DM_TROUBLES = {50007: "has DMs closed", 50278: "shares no server with me"}
_OPENED_AT_ONCE = 5
_UNREACHABLE = "could not be reached just now"


async def post(channel: discord.PartialMessageable, messages: Sequence[Message], silent: bool = False) -> None:
    for message in merged(messages):
        for page in pages(message, await uploads_of(message)):
            await channel.send(**page.for_sending(), silent=silent)


@dataclass(frozen=True, slots=True)
class Letter:
    messages: Sequence[Message]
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
        try:
            while tray:
                trouble = await self._open(reader)
                letters = _next_message([letter for letter, _ in tray])
                trouble = trouble or await self._post(reader, letters)
                if trouble:
                    await self._hold(reader, letters)
                for _ in letters:
                    _, result = tray.pop(0)
                    if not result.cancelled():
                        result.set_result(trouble)
        except asyncio.CancelledError:
            # The bot is stopping, and has waited for Discord as long as it can.
            await self._hold(reader, [letter for letter, _ in tray])
            raise
        finally:
            del self._waiting[reader]

    async def _open(self, reader: int) -> str:
        try:
            if reader not in self._channels:
                async with self._opening:
                    self._channels[reader] = (await self._client.create_dm(discord.Object(reader))).id
        except Exception as error:
            return _trouble(error)
        return ""

    async def _post(self, reader: int, letters: Sequence[Letter]) -> str:
        channel, first = self._client.get_partial_messageable(self._channels[reader]), letters[0]
        try:
            await post(channel, [each for letter in letters for each in letter.messages], first.silent)
        except Exception as error:
            return _trouble(error)
        return ""

    async def _hold(self, reader: int, letters: Sequence[Letter]) -> None:
        holding = (self._referee.hold(letter.game_id, reader, letter.messages) for letter in letters if letter.game_id)
        for failure in filter(None, await asyncio.gather(*holding, return_exceptions=True)):
            log_fault(failure)


def _next_message(letters: Sequence[Letter]) -> Sequence[Letter]:
    """The first, and as many after it as make one plain message with it, so that all arrive or none does."""
    first, *later = letters
    joined = first.messages
    for count, letter in enumerate(later, 1):
        joined = merged([*joined, *letter.messages])
        alike = (letter.game_id, letter.silent) == (first.game_id, first.silent)
        if not alike or len(joined) > 1 or len(joined[0].card.text) > CONTENT_LENGTH:
            return letters[:count]
    return letters


def _trouble(error: Exception) -> str:
    if not isinstance(error, UNSENT):
        log_fault(error)
    return _DM_TROUBLES.get(getattr(error, "code", 0), _UNREACHABLE)
