"""Ranking facts against a question. The method is in docs/rules.md."""

import bisect
import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel

from pulpbot.table.rules.facts import Fact
from pulpbot.table.rules.terms import BROADER, FIGURES, LIGHT, VOCABULARY, WANTED, read, spelled, terms

# What a term counts for in a fact's phrasings, where it nears 1 as it is repeated, and in its text or title.
_ASKED, _SAID = 0.7, 0.6
# What a term counts for as a broader one: "colt" as "gun".
_AS_BROADER = 0.8
# A term weighs by its rarity, from 0 to 1. These are for a light word, a number and a word that no phrasing has.
_LIGHT, _NUMBER, _UNKNOWN = 0.5, 0.4, 0.6
# How much of a score comes from the nearest single phrasing. A gap's phrasings have little to do with each other.
_PHRASING, _GAP_PHRASING = 0.2, 0.6
# What a score is multiplied by for a table's row that the question names, one that it does not, and a command.
_ROW, _UNNAMED_ROW, _COMMAND = 0.92, 0.6, 0.85
# The same, for a fact that gives no cost or time when one is wanted.
_OTHER_KIND = 0.4
# The share of its score that a fact loses for having none of the subjects asked about.
_LACKED = 0.6
_SHORTLIST = 16
_MOST_WORDS = 30
_MOST_COMPLETIONS = 12

# The terms that one typed term may stand for, and what each counts for.
Reading = dict[str, float]


class Match(NamedTuple):
    fact: Fact
    # From 0 to about 1.
    score: float


class Question(NamedTuple):
    terms: list[str]
    readings: list[Reading]


def is_subject(term: str) -> bool:
    return not (term in LIGHT or term in FIGURES or term.isdigit())


class RuleIndex:
    def __init__(self, facts: Sequence[Fact]) -> None:
        self._facts = facts
        # Only the facts' own terms are asked for, so these stay small.
        self._weights = cache(lambda systems: cache(lambda term: self._weight(term, systems)))
        self._phrasings = [[tuple(dict.fromkeys(terms(each))) for each in fact.phrasings] for fact in facts]
        self._rows = [{term for name in fact.row for term in terms(name)} for fact in facts]
        # For each system and term: what it counts for in each fact, and how many facts' phrasings have it.
        self._strengths: dict[str, dict[str, dict[int, float]]] = defaultdict(lambda: defaultdict(dict))
        self._spread: dict[str, Counter[str]] = defaultdict(Counter)
        # A table's rows count as one fact.
        in_rows: set[tuple[int, str]] = set()
        for place, fact in enumerate(facts):
            system = fact.topic.system.id
            text = (fact.text or fact.topic.rule).replace("*", "")
            said = [] if fact.is_gap else terms(f"{fact.topic.entry.title} {text}")
            # A figure in an answer says nothing about the question.
            strengths = {term: _SAID for term in said if not (term.isdigit() or term in WANTED)}
            strengths |= {kind: _SAID for kind, stated in WANTED.items() if not fact.is_gap and stated.search(text)}
            asked = Counter(term for phrasing in self._phrasings[place] for term in phrasing)
            strengths |= {term: 1 - (1 - _ASKED) / (count + (term in said)) for term, count in asked.items()}
            for term, strength in strengths.items():
                self._strengths[system][term][place] = strength
            self._spread[system].update(t for t in asked if not (fact.row and (id(fact.topic), t) in in_rows))
            in_rows.update((id(fact.topic), term) for term in asked if fact.row)
        gaps = (phrasings for fact, phrasings in zip(facts, self._phrasings, strict=True) if fact.is_gap)
        # What one system lacks, such as a crossbow, is no idle word in a question about another.
        self._subjects = {phrasing[0] for phrasings in gaps for phrasing in phrasings if len(phrasing) == 1}
        self._terms = {term for strengths in self._strengths.values() for term in strengths}
        asked_words = {word for fact in facts for phrasing in fact.phrasings for word in spelled(phrasing)}
        self._spellings = sorted(word for word in asked_words | VOCABULARY if len(word) > 2)

    def question(self, typed: str, unfinished: bool = False) -> Question:
        """An unfinished question's last word may be only begun."""
        spelling = spelled(typed)[:_MOST_WORDS]
        is_begun = unfinished and spelling and typed[-1].isalpha() and not self._is_known(spelling[-1])
        begun = dict.fromkeys(read(self._completions(spelling[-1])), 1.0) if is_begun else {}
        settled = spelling[:-1] if is_begun and (begun or len(spelling[-1]) < 3) else spelling
        found = list(dict.fromkeys(read([part for word in settled for part in self._respelled(word).split()])))
        readings = [dict.fromkeys(BROADER.get(term, ()), _AS_BROADER) | {term: 1.0} for term in found]
        # Two letters could begin anything, so they count only when there is nothing else.
        if begun and not (found and len(spelling[-1]) < 3):
            return Question([*found, spelling[-1]], [*readings, begun])
        return Question(found, readings)

    def rank(self, question: Question, systems: Iterable[str], most: int = _SHORTLIST) -> list[Match]:
        """The best of these systems' facts, best first."""
        systems = tuple(systems)
        found = [self._found(reading, systems) for reading in question.readings]
        weights = [self._weight(term, systems) for term in question.terms]
        total = sum(weights)
        fit: dict[int, float] = defaultdict(float)
        for weight, strengths in zip(weights, found, strict=True):
            for place, strength in strengths.items():
                fit[place] += weight * strength / total
        # For each term that the question may mean: which of its terms means it, and what it counts for.
        meant = {term: (at, worth) for at, reading in enumerate(question.readings) for term, worth in reading.items()}
        meant |= {term: (at, 1.0) for at, term in enumerate(question.terms)}
        weight_of = self._weights(systems)

        def likeness(phrasing: tuple[str, ...]) -> float:
            """The share of the phrasing that the question has, and of the question that the phrasing has."""
            if meant.keys().isdisjoint(phrasing):
                return 0
            shared = [term for term in phrasing if term in meant]
            of_phrasing = sum(weight_of(term) * meant[term][1] for term in shared) / sum(map(weight_of, phrasing))
            of_question = sum(weights[at] * worth for at, worth in dict(meant[term] for term in shared).items()) / total
            return math.pow(of_phrasing, 0.8) * math.pow(of_question, 0.6)

        exact = {term for term, (_, worth) in meant.items() if worth == 1}
        wanted = [at for at, term in enumerate(question.terms) if term in WANTED]
        subjects = {at: weights[at] for at, term in enumerate(question.terms) if is_subject(term)}
        matches = []
        for place in heapq.nlargest(most, fit, key=fit.__getitem__):
            fact = self._facts[place]
            share = _GAP_PHRASING if fact.is_gap else _PHRASING
            score = (1 - share) * fit[place] + share * max(map(likeness, self._phrasings[place]))
            lacked = sum(weight for at, weight in subjects.items() if place not in found[at])
            score *= 1 - _LACKED * (lacked and lacked / sum(subjects.values())) ** 2
            if not (fact.is_gap or all(place in found[at] for at in wanted)):
                score *= _OTHER_KIND
            if fact.row:
                score *= _UNNAMED_ROW if self._rows[place].isdisjoint(exact) else _ROW
            if fact.text.startswith("`/"):
                score *= _COMMAND
            matches.append(Match(fact, score))
        return sorted(matches, key=lambda match: -match.score)

    def _weight(self, term: str, systems: Sequence[str]) -> float:
        spread = sum(self._spread[system][term] for system in systems)
        if term.isdigit():
            return _NUMBER if spread else _NUMBER / 10
        rarity = 1 / (1 + math.log(1 + spread) / 3) if spread or term in self._subjects else _UNKNOWN
        return rarity * _LIGHT if term in LIGHT else rarity

    def _found(self, reading: Mapping[str, float], systems: Sequence[str]) -> dict[int, float]:
        found: dict[int, float] = {}
        for term, worth in reading.items():
            for system in systems:
                for place, strength in self._strengths[system].get(term, {}).items():
                    if strength * worth > found.get(place, 0):
                        found[place] = strength * worth
        return found

    def _is_known(self, word: str) -> bool:
        return word in VOCABULARY or word.isdigit() or self._terms.issuperset(read([word]))

    def _completions(self, word: str) -> list[str]:
        first = bisect.bisect_left(self._spellings, word)
        return [other for other in self._spellings[first : first + _MOST_COMPLETIONS] if other.startswith(word)]

    def _respelled(self, word: str) -> str:
        """In a short word, a changed letter more often makes another word than a slip: "poker" is not "power"."""
        if len(word) < 4 or self._is_known(word):
            return word
        near = process.extract(word, self._spellings, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=8)
        slips = (
            other
            for other, _, _ in near
            if other[0] == word[0]
            and (len(word) > 5 or sorted(word) == sorted(other) or (Indel.distance(word, other) == 1 and other[3:]))
        )
        halves = ((word[:at], word[at:]) for at in range(4, len(word) - 3))
        compounds = (" ".join(pair) for pair in halves if all(map(self._is_known, pair)))
        return next(chain(slips, self._completions(word) if len(word) > 4 else (), compounds), word)
