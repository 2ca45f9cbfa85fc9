"""Attachments on their way out, made off the event loop."""

import asyncio
import io
from dataclasses import dataclass

import discord

from pulpbot.core.messages import Attachment, Message
from pulpbot.words.text import clip

DESCRIPTION_LENGTH = 1024


class _File(discord.File):
    def close(self) -> None:
        """Once sent. The finished request would hold the bytes until the next full garbage collection."""
        super().close()
        self.fp.close()


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes
    description: str

    @property
    def is_image(self) -> bool:
        return self.name.endswith(".png")

    def file(self) -> discord.File:
        return _File(io.BytesIO(self.content), self.name, description=clip(self.description, DESCRIPTION_LENGTH))


async def uploads_of(message: Message) -> list[Upload]:
    return [Upload(file.name, await asyncio.to_thread(_content, file), file.description) for file in message.files]


def _content(file: Attachment) -> bytes:
    return file.content() if callable(file.content) else file.content
