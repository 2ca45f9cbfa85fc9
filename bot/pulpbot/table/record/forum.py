"""The log as standard Markdown, to paste into a forum."""

import re
from collections.abc import AsyncIterator

from pulpbot.store.entries import Heading
from pulpbot.table.record.markup import Dialect, Style, Translator, timestamp
from pulpbot.table.record.story import Event, Passage, Story
from pulpbot.words.text import dotted, escape


def _text(text: str) -> str:
    """Entities, since not every forum honours a backslash before `<`. The zero-width space stops a ping."""
    return re.sub("@\u200b?", "@\u200b", escape(text.replace("&", "&amp;").replace("<", "&lt;")))


def _code(text: str) -> str:
    return _text(text) if re.search("[`<@]", text) else f"`{text}`"


_MARKDOWN = Dialect(_text, _code, {"strong": ("**", "**"), "em": ("*", "*"), "s": ("~~", "~~")})


async def forum_post(story: Story, title: str) -> AsyncIterator[str]:
    translator = Translator(_MARKDOWN, story.names)
    yield f"# {_text(title)}\n" + "\n**The GM's copy: it holds every secret.**\n" * story.reader.has_secrets
    async for part in story.parts():
        yield f"\n{_heading(part, translator) if isinstance(part, Heading) else _event(part, translator)}\n"


def _heading(heading: Heading, translator: Translator) -> str:
    marks = "##" if heading.is_night else "###"
    return f"{marks} {heading.label}{': ' * bool(heading.title)}{translator.inline(heading.title)}"


def _event(event: Event, translator: Translator) -> str:
    by = translator.inline(event.by) * (event.by != "GM" or not event.is_note)
    byline = dotted(by, timestamp(event.at), "later undone" * event.undone)
    paragraphs = [_passage(passage, translator, event.undone) for passage in event.passages]
    if not byline:
        return "\n\n".join(paragraphs)
    return f"*{byline}*  \n" + "\n\n".join(paragraphs)


def _passage(passage: Passage, translator: Translator, undone: bool) -> str:
    lines = [_line(style, text, undone) for style, text in translator.lines(passage.text)]
    if not passage.only_for:
        return "  \n".join(lines)
    private = "  \n".join([f"*{translator.inline(passage.only_for)}*", *lines])
    return "\n".join(f"> {line}" for line in private.split("\n"))


def _line(style: Style, text: str, undone: bool) -> str:
    if style == "code":
        return "```\n" + text.replace("@", "@\u200b").replace("```", "'''") + "\n```"
    text = "• " * (style == "item") + re.sub(r"^(?=\+ |=+$)|(?<=^\d)(?=\) )", r"\\", text)
    return f"~~{text.replace('~~', '')}~~" if undone else text
