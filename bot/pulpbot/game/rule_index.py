"""Ranking entries against a question, by their titles, other names and text. The method is in docs/architecture.md."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from pulpbot.game.names import key, typos_allowed
from pulpbot.game.rulebook import Topic
from pulpbot.game.terms import telling_words, term, terms

# What a word counts for, by where the entry has it. In the text it nears its figure as it is repeated.
_IN_TITLE, _IN_OTHER_NAME, _IN_TEXT = 1.0, 0.85, 0.6
# Added for a question that holds the whole of one of the entry's names.
_WHOLE_NAME = 0.6
_MOST_WORDS = 12

# An entry is stated as the answer only with this score, this share of the question, and this lead on the next.
_SURE_SCORE, _SURE_SHARE, _SURE_LEAD = 0.7, 0.7, 1.15


class Match(NamedTuple):
    topic: Topic
    score: float
    # How much of the question the entry has a word for, from 0 to 1.
    share: float


def clear_winner(matches: Sequence[Match]) -> Topic | None:
    if not matches:
        return None
    best, *others = matches
    leads = not others or best.score >= others[0].score * _SURE_LEAD
    return best.topic if leads and best.score >= _SURE_SCORE and best.share >= _SURE_SHARE else None


class RuleIndex:
    def __init__(self, topics: Sequence[Topic]) -> None:
        self._topics = topics
        self._names: list[tuple[frozenset[str], int]] = []
        # For each term, what it counts for in each entry that has it.
        self._strengths: dict[str, dict[int, float]] = defaultdict(dict)
        for place, topic in enumerate(topics):
            self._add(place, topic)
        self._name_words = sorted({word for topic in topics for name in topic.names for word in telling_words(name)})

    def _add(self, place: int, topic: Topic) -> None:
        title, *others = names = [frozenset(terms(name)) for name in topic.names]
        self._names += [(name, place) for name in names if name]
        strengths = {each: _IN_TEXT * count / (count + 1) for each, count in Counter(terms(topic.body)).items()}
        strengths |= {each: _IN_OTHER_NAME for name in others for each in name}
        strengths |= dict.fromkeys(title, _IN_TITLE)
        for each, strength in strengths.items():
            self._strengths[each][place] = strength

    def rank(self, question: str, standing: Mapping[str, float], unfinished: bool = False) -> list[Match]:
        """Best first. `standing` scales each system's scores. An unfinished question's last word may be only begun."""
        typed = list(dict.fromkeys(telling_words(question)))[:_MOST_WORDS]
        readings = [self._readings(word, unfinished and key(question).endswith(word)) for word in typed]
        found = [self._found(reading) for reading in readings]
        weights = [self._rarity(len(strengths)) for strengths in found]
        shares = [weight / sum(weights) for weight in weights]
        covered: dict[int, float] = defaultdict(float)
        fit: dict[int, float] = defaultdict(float)
        for share, strengths in zip(shares, found, strict=True):
            for place, strength in strengths.items():
                covered[place] += share
                fit[place] += share * strength
        named = self._named(readings, shares)
        matches = []
        for place in sorted(fit):
            topic = self._topics[place]
            score = (fit[place] + _WHOLE_NAME * named.get(place, 0)) * math.sqrt(covered[place])
            matches.append(Match(topic, score * standing[topic.system.id], covered[place]))
        return sorted(matches, key=lambda match: -match.score)

    def _named(self, readings: Sequence[set[str]], shares: Sequence[float]) -> dict[int, float]:
        """For each entry with a whole name in the question, how much of the question that name is."""
        asked = set().union(*readings)
        named: dict[int, float] = {}
        for name, place in self._names:
            if name <= asked:
                share = sum(share for share, reading in zip(shares, readings, strict=True) if reading & name)
                named[place] = max(share, named.get(place, 0))
        return named

    def _readings(self, word: str, begun: bool) -> set[str]:
        """The terms that a typed word may stand for."""
        known = {term(word)} & self._strengths.keys()
        if begun or not known:
            known |= {term(other) for other in self._name_words if other.startswith(word)}
        return known or self._respellings(word)

    def _respellings(self, word: str) -> set[str]:
        near = process.extract(word, self._name_words, scorer=OSA.distance, score_cutoff=typos_allowed(word))
        return {term(other) for other, _, _ in near if other[0] == word[0]}

    def _found(self, reading: set[str]) -> dict[int, float]:
        found: dict[int, float] = {}
        for each in reading:
            for place, strength in self._strengths[each].items():
                found[place] = max(strength, found.get(place, 0))
        return found

    def _rarity(self, entries: int) -> float:
        """A word that no entry has weighs most, so a question about something else matches nothing well."""
        return math.log(1 + len(self._topics) / (entries + 0.5))
