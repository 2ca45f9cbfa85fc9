"""The log as one web page, which needs no script and fetches nothing."""

from collections.abc import AsyncIterator
from html import escape
from importlib.resources import files
from itertools import count

from pulpbot.store.entries import Heading
from pulpbot.table.record.markup import Dialect, Translator, timestamp
from pulpbot.table.record.story import Event, Passage, Story

_HTML = Dialect(
    escape,
    lambda text: f"<code>{escape(text)}</code>",
    {tag: (f"<{tag}>", f"</{tag}>") for tag in ("strong", "em", "s")},
)
_STYLE = files("pulpbot_data").joinpath("record/page.css").read_text(encoding="utf-8")


async def web_page(story: Story, title: str) -> AsyncIterator[str]:
    translator, places = Translator(_HTML, story.names), count()
    links = [_link(next(places), heading, translator) async for heading in story.headings()]
    contents = "\n".join(links)
    edition = "The GM’s copy, with secrets" if story.reader.has_secrets else "Just as it happened at the table"
    yield f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>
{_STYLE}</style>
</head>
<body>
<header>
<p class="kicker">Thrills · Mystery · Adventure</p>
<h1>{escape(title)}</h1>
<p class="edition">{edition}</p>
</header>
<main>
{f"<nav><h2>In this issue</h2>{contents}</nav>" * (len(links) > 1)}
"""
    places = count()
    async for part in story.parts():
        yield _heading(next(places), part, translator) if isinstance(part, Heading) else _event(part, translator)
        yield "\n"
    yield "</main>\n<footer>To be continued</footer>\n</body>\n</html>\n"


def _link(place: int, heading: Heading, translator: Translator) -> str:
    kind = "night" if heading.is_night else "scene"
    return f'<a class="{kind}" href="#part-{place}"><span>{heading.label}</span> {translator.inline(heading.title)}</a>'


def _heading(place: int, heading: Heading, translator: Translator) -> str:
    tag = "h2" if heading.is_night else "h3"
    return f'<{tag} id="part-{place}"><span>{heading.label}</span> {translator.inline(heading.title)}</{tag}>'


def _event(event: Event, translator: Translator) -> str:
    kind = "note" if event.is_note else "event"
    by = translator.inline(event.by) * (event.by != "GM" or not event.is_note)
    time = f" <time>{timestamp(event.at)}</time>" * bool(event.at)
    stamp = ' <b class="stamp">Undone</b>' * event.undone
    passages = "".join(_passage(passage, translator) for passage in event.passages)
    return (
        f'<article class="{kind}{" undone" * event.undone}">'
        f'<div class="by">{by}{time}{stamp}</div><div class="told">{passages}</div></article>'
    )


def _passage(passage: Passage, translator: Translator) -> str:
    lines = "".join(
        f"<pre>{escape(text)}</pre>" if style == "code" else f'<p class="{style}">{text}</p>'
        for style, text in translator.lines(passage.text)
    )
    if passage.only_for:
        return f'<aside><b class="stamp">{translator.inline(passage.only_for)}</b>{lines}</aside>'
    return f"<div>{lines}</div>"
