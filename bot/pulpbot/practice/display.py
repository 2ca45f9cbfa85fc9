"""Showing a person what was said, and above all who can see it."""

import re

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from pulpbot.practice.markdown import render_markdown
from pulpbot.practice.script import DM, SEATS
from pulpbot.practice.table import Table
from pulpbot.practice.transcript import Seen

_COLOURS = {"channel": "green", "ephemeral": "yellow", "dm": "magenta", "modal": "cyan", "autocomplete": "cyan"}


def plain_console() -> Console:
    """A console that never reads users' text as markup or emoji codes."""
    return Console(markup=False, emoji=False, highlight=False)


def show(console: Console, table: Table, seen: Seen) -> None:
    colour = _COLOURS[seen.via]
    console.print(Text(f"  ● {_audience(table, seen)}{' (edited)' if seen.edited else ''}", f"bold {colour}"))
    parts: list[RenderableType] = []
    if seen.via in ("modal", "autocomplete"):
        parts.append(Text(seen.text) if seen.text else Text("no suggestions", "dim"))
    elif seen.text:
        parts.append(render_markdown(_name_mentions(table, seen.text)))
    if seen.buttons:
        parts.append(Text("  ".join(f"[ {label} ]" for label in seen.buttons), colour))
    parts += [Text(f"Menu: {' | '.join(menu)}", colour) for menu in seen.menus]
    for part in parts:
        lines = console.render_lines(Padding(part, (0, 0, 0, 4), expand=False), pad=False)
        for line in lines:
            text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
            text.rstrip()
            console.print(text, soft_wrap=True)
    for path in seen.files:
        console.print(Text(f"    File: {path}", colour), soft_wrap=True)
    console.print()


def _audience(table: Table, seen: Seen) -> str:
    who = ", ".join(seen.seen_by)
    post = table.server.post(int(seen.id))
    place = "the DM" if not post or post.place == DM else post.place
    return {
        "channel": f"Everyone in {place}" + f" ({who})" * (len(seen.seen_by) < len(SEATS)),
        "ephemeral": f"Only {who} sees this, in {place}",
        "dm": f"DM to {who}",
        "modal": f"Form for {who}; answer with: fill field:value",
        "autocomplete": f"Suggestions for {who}",
    }[seen.via]


def _name_mentions(table: Table, text: str) -> str:
    names = {str(table.user_id(seat)): f"@{seat}" for seat in SEATS}
    names |= {str(channel_id): name for channel_id, name in table.server.channel_names.items()}
    text = re.sub(r"</([\w -]+):\d+>", r"/\1", text)
    return re.sub(r"<(?:@!?|#)(\d+)>", lambda mention: names.get(mention[1], mention[0]), text)
