"""The rules in our own words, with their tables drawn from the data that the rules themselves use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pulpbot.game.messages import Card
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
    def full_title(self) -> str:
        """Reaches this entry from any game, though another system has the same title."""
        return f"{self.entry.title} ({self.system.name})"

    @property
    def names(self) -> tuple[str, ...]:
        return (self.entry.title, *self.entry.also)

    @property
    def body(self) -> str:
        entry = self.entry
        parts = [
            entry.text.strip(),
            *(lines(*self.system.tables[table]()) for table in entry.tables),
            lines(*(f"*Ruling:* {ruling}" for ruling in entry.rulings)),
        ]
        return "\n\n".join(filter(None, parts))

    @property
    def card(self) -> Card:
        example = self.entry.example and f"Try `{self.entry.example}`"
        return Card(title=self.entry.title, text=f"{self.body}\n\n{lines(example, small(self.system.credit))}")


def topics_of(system: System) -> list[Topic]:
    return [Topic(system, entry) for file in load_folder(_EntryFile, f"{system.id}/rules") for entry in file.entry]
