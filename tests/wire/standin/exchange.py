"""What the bot sent, and each interaction with its replies."""

import asyncio
import time
from dataclasses import dataclass, field

from tests.wire.standin.payloads import Seat, snowflake

EPHEMERAL = 1 << 6


@dataclass
class Sent:
    """A message, or the body of a form or of suggestions."""

    channel: int
    body: dict
    id: int = field(default_factory=snowflake)
    edits: int = 0
    # Its attachments: each one's bytes, by name.
    files: dict = field(default_factory=dict)

    @property
    def flags(self):
        return self.body.get("flags") or 0

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        embeds = [embed.get(part) for embed in self.body.get("embeds") or [] for part in ("title", "description")]
        return "\n".join(filter(None, [self.body.get("content"), *embeds]))

    @property
    def controls(self):
        return [control for row in self.body.get("components") or [] for control in row.get("components", [])]


@dataclass
class Exchange:
    """One interaction. `await` it for the first reply that is more than "thinking…"."""

    seat: Seat
    # The message whose control was used.
    source: Sent | None = None
    id: int = field(default_factory=snowflake)
    asked_at: float = field(default_factory=time.perf_counter)
    answered_at: float | None = None
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    # The type of the first response: 4 a message, 5 or 6 a defer, 7 an edit, 8 suggestions, 9 a form.
    callback: int | None = None
    original: Sent | None = None
    replies: list[Sent] = field(default_factory=list)
    # Set this, and Discord no longer knows the interaction or its token.
    expired: bool = False

    def __await__(self):
        return asyncio.wait_for(asyncio.shield(self.answer), 20).__await__()

    def shown(self, sent):
        self.replies.append(sent)
        if not self.answer.done():
            self.answered_at = time.perf_counter()
            self.answer.set_result(sent)
