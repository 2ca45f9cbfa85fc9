"""Attachments on their way out: made off the event loop, and packed to fit the server's upload limit."""

import asyncio
import io
import zipfile
from dataclasses import dataclass

import discord

from pulpbot.game.messages import Attachment, Message
from pulpbot.game.text import clip

DESCRIPTION_LENGTH = 1024


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes
    description: str

    @property
    def is_image(self) -> bool:
        return self.name.endswith(".png")

    def file(self) -> discord.File:
        return discord.File(io.BytesIO(self.content), self.name, description=clip(self.description, DESCRIPTION_LENGTH))


async def uploads_of(message: Message, limit: int) -> list[Upload]:
    return [upload for file in message.files for upload in await asyncio.to_thread(_fitted, file, limit)]


def _fitted(file: Attachment, limit: int) -> list[Upload]:
    """The file itself; or, past the limit, a zip of it; or that zip in numbered parts."""
    content = file.content() if callable(file.content) else file.content
    if len(content) <= limit:
        return [Upload(file.name, content, file.description)]
    packed = _zipped(file.name, content)
    if len(packed) <= limit:
        return [Upload(f"{file.name}.zip", packed, file.description)]
    return [
        Upload(f"{file.name}.zip.{number:03}", packed[start : start + limit], file.description)
        for number, start in enumerate(range(0, len(packed), limit), 1)
    ]


def _zipped(name: str, content: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
