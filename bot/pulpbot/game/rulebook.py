"""The rules in our own words, with their tables drawn from the data that the rules themselves use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from pulpbot.game.messages import Card
from pulpbot.game.sheets import Sheet
from pulpbot.game.tables import Data, load_folder
from pulpbot.game.text import lines, small
from pulpbot.game.turn import Asker


@dataclass(frozen=True)
class System:
    """A game that Pulpbot plays. Its entries are the TOML files in `pulpbot_data/<id>/rules/`."""

    id: str
    name: str
    credit: str
    # Each gives a table's lines, for the entries that name it.
    tables: Mapping[str, Callable[[], Sequence[str]]]
    # What a question calls it, as regular expressions.
    also: tuple[str, ...] = ()
    # The rules' own data, by the names that the facts in `pulpbot_data/<id>/facts/` give it.
    figures: Mapping[str, object] = field(default_factory=dict)
    # Each works a rule out for the number in a question, or says nothing.
    worked: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    # What a player knows of their own sheet. Nothing, for another system's.
    sheet_figures: Callable[[Sheet], Mapping[str, object]] = lambda sheet: {}
    # The figures of the weapons that a GM has entered and the asker may know, by name.
    house_weapons: Callable[[Asker], Mapping[str, str]] = lambda asker: {}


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
    def rule(self) -> str:
        tables = (lines(*self.system.tables[table]()) for table in self.entry.tables)
        return "\n\n".join([self.entry.text.strip(), *tables])

    @property
    def foot(self) -> str:
        return lines(self.entry.example and f"Try `{self.entry.example}`", small(self.system.credit))

    @property
    def card(self) -> Card:
        rulings = lines(*(f"*Ruling:* {ruling}" for ruling in self.entry.rulings))
        return Card(title=self.entry.title, text="\n\n".join(filter(None, [self.rule, rulings, self.foot])))


def topics_of(system: System) -> list[Topic]:
    return [Topic(system, entry) for file in load_folder(_EntryFile, f"{system.id}/rules") for entry in file.entry]
