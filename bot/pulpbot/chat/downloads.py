"""Attachments on their way in: refused quickly if they are too large, and read off the event loop."""

import asyncio
import re
from collections.abc import Callable, Sequence
from tempfile import TemporaryFile
from typing import IO

import discord

from pulpbot.chat.client import bot_of, caller_of, play
from pulpbot.chat.delivery import defer
from pulpbot.core.action import Action
from pulpbot.core.turn import Turn
from pulpbot.core.unzipping import check_size, unzipped
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import clip, listed

_PART = re.compile(r"-in-([1-9][0-9]{0,2})-parts.*\.([0-9]{3})$")


class RefuseFile(Action):
    anywhere = True

    reason: str

    def resolve(self, turn: Turn) -> None:
        raise Refusal(self.reason)


class NeedGMSeat(Action):
    def resolve(self, turn: Turn) -> None:
        turn.need_gm_seat()


async def play_file(
    interaction: discord.Interaction,
    parts: Sequence[discord.Attachment],
    most_bytes: int,
    read: Callable[[bytes], Action],
    gm_only: bool = False,
) -> None:
    """Play the action that `read` makes of a small file, which may be zipped. `read` may raise a Refusal."""

    def read_whole(file: IO[bytes]) -> Action:
        return read(b"".join(unzipped(file, most_bytes)))

    if not gm_only or await may_import(interaction):
        await play_stream(interaction, parts, most_bytes, read_whole)


async def may_import(interaction: discord.Interaction) -> bool:
    """Anyone but a GM is refused before anything is fetched."""
    is_gm = (await bot_of(interaction).referee.look(caller_of(interaction))).is_gm
    if not is_gm:
        await play(interaction, NeedGMSeat())
    return is_gm


async def play_stream(
    interaction: discord.Interaction,
    parts: Sequence[discord.Attachment],
    most_bytes: int,
    read: Callable[[IO[bytes]], Action],
) -> None:
    """The parts are joined on the disk, and the file stays open while the action is played."""
    with TemporaryFile() as joined:
        try:
            check_size(sum(part.size for part in parts), most_bytes)
            await defer(interaction)
            for part in parts:
                await asyncio.to_thread(joined.write, await part.read())
            action = await asyncio.to_thread(read, joined)
        except Refusal as refusal:
            action = RefuseFile(reason=str(refusal))
        except discord.HTTPException:
            action = RefuseFile(reason="Discord would not give me that file. Attach it again.")
        await play(interaction, action)


class Parts:
    """An export may have more parts than one command takes. Only their addresses wait here, until the last comes."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[int, int], dict[int, discord.Attachment]] = {}

    def gather(self, user_id: int, parts: Sequence[discord.Attachment]) -> list[discord.Attachment]:
        """All of them, in order, or else a Refusal that asks for the rest."""
        named = [(match, part) for part in parts if (match := _PART.search(part.filename))]
        if len(named) < len(parts):
            return sorted(parts, key=lambda part: part.filename)
        count = int(named[0][0][1])
        so_far = self._waiting.pop((user_id, count), {}) | {int(match[2]): part for match, part in named}
        if missing := [str(number) for number in range(1, count + 1) if number not in so_far]:
            self._waiting[user_id, count] = so_far
            raise Refusal(
                f"That export has {count} parts, and I still need {clip(listed(missing), 500)}. "
                "Run `/game import` again with the rest. Nothing changes until I have them all."
            )
        return [so_far[number] for number in range(1, count + 1)]
