"""Finding the thing someone meant from what they typed: `thug2`, `colt`, `.45`, `lokpicking`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from pulpbot.game.refusal import Refusal
from pulpbot.game.text import escape, listed, quoted

T = TypeVar("T")

_LETTERS_PER_TYPO = 5
_NEAR_ENOUGH_TO_SUGGEST = 60


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """Lower-case runs of letters or of digits, without accents or punctuation."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return tuple(re.findall(r"\d+|[^\W\d_]+", bare))


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    return "".join(words(text))


def split_list(typed: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]|\band\b", typed, flags=re.IGNORECASE) if part.strip()]


def _numbers(text: str) -> list[str]:
    return [word for word in words(text) if word.isdigit()]


def _is_same(typed: str, name: str) -> bool:
    return key(typed) == key(name)


def _has_words(typed: str, name: str) -> bool:
    return set(words(typed)) <= set(words(name))


def _starts_words(typed: str, name: str) -> bool:
    # A number is never a prefix: "thug 1" must not find Thug 12.
    return all(
        any(word == part or (not part.isdigit() and word.startswith(part)) for word in words(name))
        for part in words(typed)
    )


def typos_allowed(word: str) -> int:
    return min(2, len(word) // _LETTERS_PER_TYPO)


def _is_typo(typed: str, name: str) -> bool:
    allowed = typos_allowed(key(typed))
    return _numbers(typed) == _numbers(name) and OSA.distance(key(typed), key(name)) <= allowed


@dataclass(frozen=True)
class Names(Generic[T]):
    """Things that can be asked for by name. `spellings` gives a thing's proper name first, then any others."""

    things: Sequence[T]
    spellings: Callable[[T], Iterable[str]]

    def name(self, thing: T) -> str:
        return next(iter(self.spellings(thing)))

    def matches(self, typed: str) -> list[T]:
        """Everything that fits at the strictest level at which anything does."""
        wanted = key(typed)
        if not wanted:
            return []
        spelled = [(thing, list(self.spellings(thing))) for thing in self.things]
        if named := [thing for thing, names in spelled if key(names[0]) == wanted]:
            return named
        for fits in (_is_same, _has_words, _starts_words, _is_typo):
            if found := [thing for thing, names in spelled if any(fits(typed, name) for name in names)]:
                return found
        return []

    def nearest(self, typed: str) -> list[T]:
        """For autocomplete and suggestions, best first. Nothing typed gives everything."""
        wanted = key(typed)
        if not wanted:
            return list(self.things)

        def likeness(name: str) -> float:
            if key(name).startswith(wanted):
                return 300 if key(name) == wanted else 200
            return 150 if _starts_words(typed, name) else fuzz.ratio(wanted, key(name)[: len(wanted) + 1])

        scored = [(max(map(likeness, self.spellings(thing))), thing) for thing in self.things]
        return [thing for score, thing in sorted(scored, key=lambda pair: -pair[0]) if score >= _NEAR_ENOUGH_TO_SUGGEST]

    def pick(self, typed: str, noun: str) -> T:
        found = self.matches(typed)
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"{quoted(typed)} could be {self._offer(found)}. Which one?")
        refusal = f"There is no {noun} called {quoted(typed)}."
        if key(typed) and (near := self.nearest(typed)):
            raise Refusal(f"{refusal} Did you mean {self._offer(near[:3])}?")
        raise Refusal(f"{refusal} Try {self._offer(self.things[:4])}." if self.things else refusal)

    def _offer(self, things: Sequence[T]) -> str:
        return listed((f"**{escape(self.name(thing))}**" for thing in things[:8]), "or")


def plain_names(names: Iterable[str]) -> Names[str]:
    return Names(list(names), lambda name: [name])
