"""The rules in our own words, with their tables drawn from the data that the rules themselves use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pulpbot.game.messages import Card
from pulpbot.game.names import Names
from pulpbot.game.tables import Data, load_folder
from pulpbot.game.text import lines, small


@dataclass(frozen=True)
class System:
    """A game that Pulpbot plays. Its entries are the TOML files in `pulpbot_data/<id>/rules/`."""

    id: str
    name: str
    credit: str
    # Each gives a table's lines, for the entries that name it.
    tables: Mapping[str, Callable[[], Sequence[str]]]


class Entry(Data):
    title: str
    # Other things people call it.
    also: tuple[str, ...] = ()
    text: str
    tables: tuple[str, ...] = ()
    # Where the source is unclear or silent: what we do, and why.
    rulings: tuple[str, ...] = ()
    example: str = ""
    # Titles of other entries of the same system.
    related: tuple[str, ...] = ()


class _EntryFile(Data):
    entry: tuple[Entry, ...]


@dataclass(frozen=True)
class Topic:
    system: System
    entry: Entry

    @property
    def card(self) -> Card:
        entry = self.entry
        parts = [
            entry.text.strip(),
            *(lines(*self.system.tables[table]()) for table in entry.tables),
            lines(*(f"*Ruling:* {ruling}" for ruling in entry.rulings)),
            lines(entry.example and f"Try `{entry.example}`", small(self.system.credit)),
        ]
        return Card(title=entry.title, text="\n\n".join(filter(None, parts)))


def topics_of(system: System) -> list[Topic]:
    return [Topic(system, entry) for file in load_folder(_EntryFile, f"{system.id}/rules") for entry in file.entry]


def topic_names(topics: Sequence[Topic]) -> Names[Topic]:
    return Names(topics, lambda topic: [topic.entry.title, *topic.entry.also])
