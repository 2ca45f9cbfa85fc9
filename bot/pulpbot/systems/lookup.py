"""`/rules`: looking a rule up in any system, by name or by question, with the game's own system first."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from pulpbot.game.action import Action
from pulpbot.game.messages import Button, Card
from pulpbot.game.names import key
from pulpbot.game.rolls import reveal_button
from pulpbot.game.rule_index import Match, RuleIndex, clear_winner
from pulpbot.game.rulebook import System, Topic
from pulpbot.game.text import lines, quoted, small
from pulpbot.game.turn import Turn
from pulpbot.systems.catalog import SYSTEMS, TOPICS
from pulpbot.systems.playing import in_use, system_of

MOST_OFFERED = 5
# What a match counts for in the game's own system, in one that it also uses, and in any other.
_OWN, _ALSO_USED, _FOREIGN = 1.0, 0.85, 0.5

_TITLES = Counter(topic.entry.title for topic in TOPICS)


@cache
def _index() -> RuleIndex:
    """Built on first use, since it draws every table."""
    return RuleIndex(TOPICS)


@cache
def _by_name() -> dict[str, list[Topic]]:
    named: dict[str, list[Topic]] = {}
    for topic in TOPICS:
        for name in {key(name) for name in (topic.full_title, *topic.names)}:
            named.setdefault(name, []).append(topic)
    return named


@dataclass(frozen=True)
class Finding:
    """An answer only when one entry clearly is. `nearest` starts with it."""

    answer: Topic | None
    nearest: list[Topic]


@dataclass(frozen=True)
class Rulebook:
    """Every system's entries, as a game of this system sees them."""

    system: System

    def find(self, typed: str) -> Finding:
        matches, named = self._rank(typed), self._named(typed)
        nearest = _distinct([*named, *(match.topic for match in matches)])
        if named:
            return Finding(named[0] if len(named) == 1 else None, nearest)
        return Finding(clear_winner(matches), nearest)

    def suggest(self, typed: str) -> list[Topic]:
        begun = key(typed)
        titled = [topic for topic in TOPICS if key(topic.entry.title).startswith(begun)]
        titled.sort(key=lambda topic: -self._standing(topic.system))
        ours = [topic for topic in titled if self.uses(topic)]
        matches = self._rank(typed, unfinished=True)
        return _distinct([*self._named(typed), *ours, *(match.topic for match in matches), *titled])

    def uses(self, topic: Topic) -> bool:
        return topic.system.id in in_use(self.system)

    def label(self, topic: Topic) -> str:
        """Names the system wherever the title alone could mislead."""
        return topic.entry.title if self.uses(topic) and _TITLES[topic.entry.title] == 1 else topic.full_title

    def _standing(self, system: System) -> float:
        if system is self.system:
            return _OWN
        return _ALSO_USED if system.id in in_use(self.system) else _FOREIGN

    def _rank(self, typed: str, unfinished: bool = False) -> list[Match]:
        return _index().rank(typed, {system.id: self._standing(system) for system in SYSTEMS}, unfinished)

    def _named(self, typed: str) -> list[Topic]:
        """Entries called exactly this: in the nearest system that has one, and by title if any is."""

        def claim(topic: Topic) -> tuple[float, bool]:
            return self._standing(topic.system), key(topic.entry.title) == key(typed)

        # Another system's nickname for a rule is too weak a claim to skip the ranking.
        named = [
            topic
            for topic in _by_name().get(key(typed), [])
            if self.uses(topic) or key(typed) in (key(topic.entry.title), key(topic.full_title))
        ]
        return [topic for topic in named if claim(topic) == max(map(claim, named))]


def _distinct(topics: list[Topic]) -> list[Topic]:
    return list({id(topic): topic for topic in topics}.values())


class LookUpRule(Action):
    anywhere = True

    topic: str

    def resolve(self, turn: Turn) -> None:
        book = Rulebook(system_of(turn.game))
        found = book.find(self.topic)
        if topic := found.answer:
            card = _card(book, topic)
            share = reveal_button(card, "Show the table", gm_only=False)
            turn.show(card, share, *_buttons(book, _related(book, topic)), replaces=True)
        elif found.nearest:
            turn.show(
                f"I am not sure which rule answers {quoted(self.topic)}, if any does. The nearest are:",
                *_buttons(book, found.nearest[:MOST_OFFERED]),
            )
        else:
            turn.show(
                f"No rule is called {quoted(self.topic)}, or mentions it. Try other words, or start from one of these:",
                *_buttons(book, book.suggest("")[:MOST_OFFERED]),
            )


def _card(book: Rulebook, topic: Topic) -> Card:
    card = topic.card
    return card if book.uses(topic) else Card(title=card.title, text=lines(small(f"In {topic.system.name}"), card.text))


def _related(book: Rulebook, topic: Topic) -> list[Topic]:
    """Those that the entry lists, or else those that mention it most."""
    neighbours = [other for other in TOPICS if other.system is topic.system]
    if topic.entry.related:
        return [other for other in neighbours if other.entry.title in topic.entry.related]
    nearest = book.find(topic.entry.title).nearest
    return [other for other in nearest if other.system is topic.system and other is not topic][:2]


def _buttons(book: Rulebook, topics: list[Topic]) -> list[Button]:
    return [Button(label=book.label(topic), action=LookUpRule(topic=topic.full_title)) for topic in topics]
