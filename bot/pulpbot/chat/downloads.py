"""Attachments on their way in: refused quickly if they are too large, and read off the event loop."""

import asyncio
import io
import zipfile
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Executor

import discord

from pulpbot.chat.client import bot_of, caller_of, play
from pulpbot.chat.delivery import defer
from pulpbot.game.action import Action
from pulpbot.game.refusal import Refusal
from pulpbot.game.turn import Turn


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
    reader: Executor | None = None,
) -> None:
    """Play the action that `read` makes of a file, which may be zipped, and in parts. `read` may raise a Refusal."""
    if gm_only and not (await bot_of(interaction).referee.look(caller_of(interaction))).is_gm:
        await play(interaction, NeedGMSeat())
        return
    try:
        _check_size(sum(part.size for part in parts), most_bytes)
        await defer(interaction)
        content = b"".join([await part.read() for part in sorted(parts, key=lambda part: part.filename)])
        action = await asyncio.get_running_loop().run_in_executor(reader, lambda: read(_unzipped(content, most_bytes)))
    except Refusal as refusal:
        action = RefuseFile(reason=str(refusal))
    except discord.HTTPException:
        action = RefuseFile(reason="Discord would not give me that file. Attach it again.")
    await play(interaction, action)


def _check_size(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        limit = f"{most_bytes // 2**20} MB" if most_bytes >= 2**20 else f"{most_bytes // 2**10} KB"
        raise Refusal(f"That file holds {size:,} bytes, and the most I take is {limit}. Is it the right one?")


def _unzipped(content: bytes, most_bytes: int) -> bytes:
    if not content.startswith(b"PK"):
        return content
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if not member.filename.startswith("__MACOSX/")]
            if len(members) != 1 or members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal("That should be an ordinary zip of one file. Unzip it and attach the file itself.")
            _check_size(members[0].file_size, most_bytes)
            with archive.open(members[0]) as member:
                return member.read(most_bytes)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal("That zip is damaged, locked or incomplete. If it came in parts, attach them all.") from None
