"""Tab completion at the keyboard, standing in for Discord's command picker."""

import asyncio
import re
from collections.abc import AsyncGenerator, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from discord import AppCommandOptionType as Kind
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from pulpbot.practice import controls
from pulpbot.practice.faults import Unplayable
from pulpbot.practice.options import find_command, split_options
from pulpbot.practice.script import DM, SEATS, VERBS, Speaker, read_speaker
from pulpbot.practice.table import Table
from pulpbot.practice.transcript import Payload, button_label, modal_fields

RECENT_MESSAGES = 10


class TableCompleter(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        raise NotImplementedError("Completion asks the bot, so it works only through get_completions_async.")

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        with suppress(Unplayable):
            for completion in await self._offers(document.text_before_cursor):
                yield completion

    async def _offers(self, text: str) -> Iterable[Completion]:
        if moving := re.fullmatch(r"\s*\w+ in ([^>]*)", text):
            places = [DM, *self._table.server.channel_names.values()]
            return _starting(moving[1], [f"{place}> " for place in places])
        speaker, action = read_speaker(text, self._table.speaker)
        verb, space, rest = action.partition(" ")
        if action.startswith("/"):
            return await self._command(speaker, action)
        if not space:
            seats = [f"{seat}> " for seat in SEATS] if action == text.lstrip() else []
            return _starting(verb, [*seats, *VERBS, "help", "quit"])
        if verb.lower() == "complete":
            return await self._command(speaker, rest)
        return self._after_verb(speaker.seat, verb.lower(), rest)

    def _after_verb(self, seat: str, verb: str, rest: str) -> Iterable[Completion]:
        posts = self._table.server.posts_with_controls(seat)
        if verb == "click":
            buttons = [button for post in islice(posts, RECENT_MESSAGES) for button in controls.pressable(post)]
            return _starting(rest, map(button_label, buttons))
        if verb == "select":
            labels = [option["label"] for menu in controls.newest_menus(posts)[1] for option in menu["options"]]
            return _starting(rest.rpartition(",")[2].lstrip(), labels)
        if verb == "fill" and (modal := self._table.server.open_modal(seat)):
            return _starting(rest.rpartition(" ")[2], [f"{label}:" for label, _ in modal_fields(modal)])
        if verb == "dms":
            return _starting(rest, [f"{seat} {state}" for seat in SEATS for state in ("closed", "open")])
        return []

    async def _command(self, speaker: Speaker, text: str) -> Iterable[Completion]:
        commands = self._table.server.commands(speaker)
        if names := list(_starting(text, [f"/{name}" for name in commands])):
            return names
        command, rest = find_command(text, commands)
        options = commands[command]
        typed = split_options(rest, options, command)
        if not options:
            return []
        unused = _option_names(text.rpartition(" ")[2], options, typed) if " " in text else []
        if typed and text.endswith(" ") and next(reversed(typed.values())):
            return unused
        focus, begun = next(reversed(typed.items()), (next(iter(options)), ""))
        if not text.endswith(begun):
            return []
        return [*unused, *await self._values(speaker, text, options[focus], begun)]

    async def _values(self, speaker: Speaker, text: str, option: Payload, begun: str) -> Iterable[Completion]:
        if option.get("autocomplete"):
            # Shielded: pressing Enter cancels completion, and the bot must be left to finish its answer.
            choices = await asyncio.shield(self._table.suggest(speaker, text))
            return [Completion(str(choice["value"]), -len(begun), display=choice["name"]) for choice in choices]
        match Kind(option["type"]):
            case Kind.boolean:
                return _starting(begun, ["true", "false"])
            case Kind.user | Kind.mentionable:
                return _starting(begun, SEATS)
            case Kind.channel:
                return _starting(begun, self._table.server.channel_names.values())
            case Kind.attachment:
                return PathCompleter(expanduser=True).get_completions(Document(begun), CompleteEvent())
        return _starting(begun, [str(choice["value"]) for choice in option.get("choices") or []])


def _option_names(word: str, options: Mapping[str, Payload], typed: Mapping[str, str]) -> list[Completion]:
    # A first word with no `option:` counts as the first option's value, but may be the start of its name.
    return [
        Completion(f"{name}:", -len(word), display_meta=option["description"])
        for name, option in options.items()
        if name.startswith(word.lower()) and (name not in typed or (word and typed[name] == word))
    ]


def _starting(begun: str, offers: Iterable[str]) -> Iterator[Completion]:
    for offer in dict.fromkeys(offers):
        if offer.casefold().startswith(begun.casefold()):
            yield Completion(offer, -len(begun))
