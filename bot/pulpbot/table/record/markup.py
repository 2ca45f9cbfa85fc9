"""Taking Discord's Markdown apart, so that each export can put it together again with all text escaped."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import TYPE_CHECKING, Literal

from pulpbot.store.users import ERASED_NAME
from pulpbot.words.text import escape, one_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Style = Literal["plain", "small", "heading", "quote", "item", "code"]

FENCE = re.compile(r"(?<!\\)```(?:\w*\n)?(.*?)```", re.DOTALL)
_REFERENCE = re.compile(r"\\.|<(@|#|t:)([0-9]{1,20})(?::\w)?>|(https?://[^\s<>\\*`]*[^\W_])")
_STARTS: dict[str, Style] = {"-# ": "small", "#{1,3} ": "heading", ">(?:>>)? ": "quote", "[-*] ": "item"}


@cache
def inline_parser() -> "MarkdownIt":
    # Imported here, to spare its memory until someone exports a log.
    from markdown_it import MarkdownIt

    # No links, images or HTML: whatever looks like one stays text.
    return MarkdownIt("zero").enable(["emphasis", "strikethrough", "backticks", "escape"])


@dataclass(frozen=True)
class Dialect:
    text: Callable[[str], str]
    code: Callable[[str], str]
    # How `strong`, `em` and `s` open and close.
    marks: Mapping[str, tuple[str, str]]


@dataclass(frozen=True)
class Translator:
    dialect: Dialect
    names: Mapping[int, str]

    def lines(self, markdown: str) -> Iterator[tuple[Style, str]]:
        """Each line translated, or a whole code block as it stands."""
        for place, piece in enumerate(FENCE.split(markdown)):
            if place % 2:
                yield "code", piece.rstrip("\n")
            else:
                yield from (self._line(line.strip()) for line in piece.splitlines() if line.strip())

    def _line(self, line: str) -> tuple[Style, str]:
        for pattern, style in _STARTS.items():
            if start := re.match(pattern, line):
                return style, self.inline(line[start.end() :])
        return "plain", self.inline(line)

    def inline(self, markdown: str) -> str:
        written = []
        for token in inline_parser().parseInline(_REFERENCE.sub(self._in_words, markdown))[0].children or []:
            if token.nesting:
                written.append(self.dialect.marks[token.tag][token.nesting < 0])
            elif token.type == "code_inline":
                written.append(self.dialect.code(token.content))
            else:
                written.append(self.dialect.text(token.content))
        return "".join(written)

    def _in_words(self, reference: re.Match[str]) -> str:
        match reference[1]:
            case "@":
                return escape(one_line(self.names.get(int(reference[2]), ""))) or ERASED_NAME
            case "#":
                return "a channel"
            case "t:":
                return "earlier"
            case _:
                # Discord needs no escapes in a bare link, and has none.
                return re.sub("[_~]", r"\\\g<0>", reference[3]) if reference[3] else reference[0]


def timestamp(at: datetime | None) -> str:
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if at else ""
