"""Discord's Markdown in a terminal. Unlike CommonMark it goes line by line, and has subtext but no HTML or tables."""

import re

from rich.text import Text

from pulpbot.table.record.markup import FENCE, inline_parser

_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_LINE_STARTS = (
    (r"-# ", "", "dim"),
    (r"#{1,3} ", "", "bold underline"),
    (r">(?:>>)? ", "▎", ""),
    (r"( *)[-*] ", r"\1• ", ""),
)
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def render_markdown(markdown: str) -> Text:
    lines = []
    pieces = FENCE.split(_CONTROL_CODES.sub("", markdown))
    for index, piece in enumerate(pieces):
        if index % 2:
            lines.append(Text(piece.rstrip("\n"), "cyan"))
        elif piece.strip():
            lines += [_render_line(line) for line in piece.strip("\n").split("\n")]
    return Text("\n").join(lines)


def _render_line(line: str) -> Text:
    text = Text()
    for pattern, mark, style in _LINE_STARTS:
        if start := re.match(pattern, line):
            text, line = Text(start.expand(mark), style), line[start.end() :]
            break
    styles: list[str] = []
    for token in inline_parser().parseInline(line)[0].children or []:
        if token.nesting > 0:
            styles.append(_STYLES[token.tag])
        elif token.nesting < 0:
            styles.pop()
        else:
            text.append(token.content, " ".join([*styles, "cyan"] if token.type == "code_inline" else styles))
    return text
