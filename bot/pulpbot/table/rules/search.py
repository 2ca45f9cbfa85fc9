"""Finding the answer to a question in any system, with the game's own system first."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from pulpbot.core.rulebook import Topic
from pulpbot.core.system import System
from pulpbot.systems.catalog import BOT, BOT_TOPICS, SYSTEMS, TOPICS
from pulpbot.table.rules.facts import Fact, facts_of
from pulpbot.table.rules.index import Match, Question, RuleIndex, is_subject
from pulpbot.table.rules.terms import terms
from pulpbot.words.names import key, words
from pulpbot.words.text import clip

# The score at which a fact is stated, from the game's own rules and from another system's.
_SURE, _SURE_ELSEWHERE = 0.35, 0.62
# Below this, a fact gives way to a gap in the rules that is about as good.
_DOUBTFUL = 0.6
_CLEARLY_BETTER = 1.25
# A second fact is stated too if it scores this share of the first: less within one entry, more if beyond doubt.
_AS_GOOD, _SAME_ENTRY, _TIED, _BEYOND_DOUBT = 0.85, 0.75, 0.94, 0.8
# The share of the best score that earns a button.
_NEXT_BEST = 0.65
_SUGGESTED_FACTS = 8
# The most that a suggestion holds.
_LABEL_LENGTH = 100

_ALL_TOPICS = [*TOPICS, *BOT_TOPICS]
_TITLES = Counter(topic.entry.title for topic in _ALL_TOPICS)
_SYSTEM_NAMES = [
    (re.compile(rf"\b({'|'.join(system.also)})\b", re.IGNORECASE), system) for system in SYSTEMS if system.also
]


@cache
def all_facts() -> list[Fact]:
    """Built on first use, since it draws every table."""
    return [fact for system in (*SYSTEMS, BOT) for fact in facts_of(system, _ALL_TOPICS)]


@cache
def _index() -> RuleIndex:
    return RuleIndex(all_facts())


@cache
def _by_name() -> dict[str, list[Topic]]:
    named: dict[str, list[Topic]] = {}
    for topic in _ALL_TOPICS:
        for name in {key(name) for name in (topic.full_title, *topic.names)}:
            named.setdefault(name, []).append(topic)
    return named


@cache
def _by_label() -> dict[str, Fact]:
    return {_label(fact, foreign): fact for fact in all_facts() if fact.text for foreign in (False, True)}


@lru_cache(maxsize=1)
def _key(typed: str) -> str:
    """Every keystroke is new, so none is worth a place in the cache of names."""
    return "".join(words.__wrapped__(typed))


def _subjects(fact: Fact) -> set[str]:
    return set(filter(is_subject, terms(" ".join(fact.row or [fact.topic.entry.title]))))


@cache
def _subjects_of(system: str) -> set[str]:
    return {term for fact in all_facts() if fact.topic.system.id == system for term in _subjects(fact)}


def _label(fact: Fact, foreign: bool) -> str:
    """A suggestion is the answer itself, and is sent back as the question."""
    plain = re.sub(r"[*`]", "", fact.text)
    return clip(f"{fact.topic.system.name}: {plain}" if foreign else plain, _LABEL_LENGTH)


@dataclass(frozen=True)
class Finding:
    # The entry that answers, if one does.
    answer: Topic | None
    # What to lead with. None, for an entry asked for by name.
    facts: list[Fact]
    # The next-best entries.
    others: list[Topic]


@dataclass(frozen=True)
class Rulebook:
    """Every system's entries, as a game of this system sees them."""

    system: System

    def find(self, typed: str) -> Finding:
        if fact := _by_label().get(typed.strip()):
            return Finding(fact.topic, [fact], [])
        named = self._named(typed)
        if len(named) == 1 and _key(typed) in (key(named[0].entry.title), key(named[0].full_title)):
            return Finding(named[0], [], [])
        for name, system in _SYSTEM_NAMES:
            if not named and name.search(typed) and terms(rest := name.sub("", typed)):
                return Rulebook(system).find(rest)
        question = _index().question(typed)
        ours, theirs = _index().rank(question, self._in_use), self._theirs(question)
        facts = self._stated(question, ours, theirs)
        answer = facts[0].topic if facts else None
        if len(named) == 1 and answer is not named[0] and not (facts and facts[0].row):
            answer, facts = named[0], []
        least = max(_SURE / 2, ours[0].score * _NEXT_BEST if ours else 0)
        near = _topics(match for match in ours if match.score >= least)[:3]
        elsewhere = _topics(match for match in theirs if match.score >= (_SURE_ELSEWHERE if answer else _SURE))[:1]
        return Finding(answer, facts, [each for each in _distinct([*named, *near, *elsewhere]) if each is not answer])

    def suggest(self, typed: str) -> list[str]:
        """Entries whose titles begin so, then answers, then the entries that those come from."""
        begun = _key(typed)
        titled = [topic for topic in TOPICS if key(topic.entry.title).startswith(begun)]
        titled.sort(key=lambda topic: -self._standing(topic.system))
        question = _index().question(typed, unfinished=True)
        ours = _index().rank(question, self._in_use, _SUGGESTED_FACTS)
        # Ranking twice is the slowest thing that a keystroke can cause.
        is_ours = (ours and ours[0].score >= _SURE_ELSEWHERE) or not self._foreign_subjects(question)
        theirs = [] if is_ours else self._theirs(question)
        stated = self._stated(question, ours, theirs)
        facts = [*stated, *(match.fact for match in ours if match.score >= _SURE / 2)]
        labels = [
            *map(self.label, [*self._named(typed), *filter(self.uses, titled)]),
            *(self.answer_label(fact) for fact in facts),
            *map(self.label, [*_topics(ours), *titled]),
        ]
        return list(dict.fromkeys(labels))

    def uses(self, topic: Topic) -> bool:
        return topic.system.id in self._in_use

    def label(self, topic: Topic) -> str:
        """Names the system wherever the title alone could mislead."""
        return topic.entry.title if self.uses(topic) and _TITLES[topic.entry.title] == 1 else topic.full_title

    def answer_label(self, fact: Fact) -> str:
        # A house rule may change the answer, so such a fact is offered as its entry.
        return _label(fact, not self.uses(fact.topic)) if fact.text and not fact.house else self.label(fact.topic)

    @property
    def _in_use(self) -> tuple[str, ...]:
        return (self.system.id, *self.system.also_uses, BOT.id)

    def _standing(self, system: System) -> int:
        return (system is self.system) + (system.id in self._in_use)

    @property
    def _others(self) -> list[str]:
        return [system.id for system in SYSTEMS if system.id not in self._in_use]

    def _theirs(self, question: Question) -> list[Match]:
        """What another system leaves out is no concern of this game."""
        return [match for match in _index().rank(question, self._others, _SUGGESTED_FACTS) if not match.fact.is_gap]

    def _foreign_subjects(self, question: Question) -> set[str]:
        """The question's terms that name an entry or a row in another system, and none in this game."""
        named = {term for term in question.terms if any(term in _subjects_of(system) for system in self._others)}
        return named.difference(*map(_subjects_of, self._in_use))

    def _stated(self, question: Question, ours: list[Match], theirs: list[Match]) -> list[Fact]:
        best = ours[0].score if ours else 0
        for fact, score in ours[:3]:
            if fact.is_gap and best >= _SURE and score >= best * (_AS_GOOD if best < _DOUBTFUL else 1):
                return [fact]
        for fact, score in theirs[:1]:
            is_better = score >= max(_SURE_ELSEWHERE, best * _CLEARLY_BETTER)
            if is_better and _subjects(fact) & self._foreign_subjects(question):
                return [fact]
        if best < _SURE:
            return []
        is_one_entry = all(fact.topic is ours[0].fact.topic and not fact.row for fact, _ in ours[:2])
        least = best * (_TIED if best >= _BEYOND_DOUBT else _SAME_ENTRY if is_one_entry else _AS_GOOD)
        first, *rest = (match.fact for match in ours[:2] if match.score >= least)
        return [first, *(fact for fact in rest if fact.text and first.text and not fact.is_gap)]

    def _named(self, typed: str) -> list[Topic]:
        """Entries called exactly this: in the nearest system that has one, and by title if any is."""

        def claim(topic: Topic) -> tuple[int, bool]:
            return self._standing(topic.system), key(topic.entry.title) == _key(typed)

        # Another system's nickname for a rule is too weak a claim to skip the ranking.
        named = [
            topic
            for topic in _by_name().get(_key(typed), [])
            if self.uses(topic) or _key(typed) in (key(topic.entry.title), key(topic.full_title))
        ]
        return [topic for topic in named if claim(topic) == max(map(claim, named))]


def _topics(matches: Iterable[Match]) -> list[Topic]:
    return _distinct(match.fact.topic for match in matches if not match.fact.is_gap)


def _distinct(topics: Iterable[Topic]) -> list[Topic]:
    return list({id(topic): topic for topic in topics}.values())
