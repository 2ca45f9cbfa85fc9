"""Boiling a question, or a rule, down to the terms that carry its subject."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pulpbot.core.data_files import Data, load
from pulpbot.words.names import words

_ENDING = re.compile(r"(?<=...)(ing|(?<!e)ed|(?<![su])s)$")
# The e of "dive" and the second m of "jammed" come and go with the ending.
_LOOSE_LETTER = re.compile(r"(?<=...)e$|(?<=..([^l\d]))\1$")


class _Wording(Data):
    filler: str
    light: str
    figures: str
    real: str
    whole: str
    same: tuple[str, ...]
    kinds: dict[str, str]
    reworded: dict[re.Pattern[str], str]
    wanted: dict[str, re.Pattern[str]]


_WORDING = load(_Wording, "questions.toml")
_WHOLE = frozenset(_WORDING.whole.split())
FILLER = frozenset(_WORDING.filler.split())


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    if word.isdigit() or word.removesuffix("s") in _WHOLE:
        return word.removesuffix("s")
    word = re.sub(r"(?<=..)ie[sd]$", "y", word)
    # Twice, for "swings" and "rulings".
    return _LOOSE_LETTER.sub("", _ENDING.sub("", _ENDING.sub("", word)))


def _stems(phrase: str) -> tuple[str, ...]:
    return tuple(map(_stem, phrase.split("-")))


_SAME = {_stems(phrase): "".join(_stems(group.split()[0])) for group in _WORDING.same for phrase in group.split()}
_LONGEST_PHRASE = max(map(len, _SAME))
_OPENERS = frozenset(phrase[0] for phrase in _SAME)


def spelled(text: str) -> tuple[str, ...]:
    plain = text.lower()
    for pattern, meaning in _WORDING.reworded.items():
        plain = pattern.sub(meaning, plain)
    # Past the cache of names, which thousands of phrasings would flush.
    return words.__wrapped__(plain)


def read(spelling: Sequence[str]) -> Iterator[str]:
    """The longest phrase wins, so "hit points" is one term."""
    stems, at = tuple(map(_stem, spelling)), 0
    while at < len(stems):
        longest = min(_LONGEST_PHRASE, len(stems) - at) if stems[at] in _OPENERS else 1
        length = next((n for n in range(longest, 1, -1) if stems[at : at + n] in _SAME), 1)
        if length > 1 or spelling[at] not in FILLER:
            yield _SAME.get(stems[at : at + length], stems[at])
        at += length


def terms(text: str) -> list[str]:
    return list(read(spelled(text)))


def _broader() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for kind, members in _WORDING.kinds.items():
        for member in members.split():
            found.setdefault(terms(member)[0], []).extend(terms(kind))
    return found


LIGHT = frozenset(term for word in _WORDING.light.split() for term in terms(word))
WANTED = {terms(kind)[0]: stated for kind, stated in _WORDING.wanted.items()}
FIGURES = frozenset([*WANTED, *terms(_WORDING.figures)])
BROADER = _broader()
_LISTED = " ".join([_WORDING.light, _WORDING.real, *_WORDING.same, *_WORDING.kinds.values()])
VOCABULARY = frozenset(spelled(_LISTED)) | FILLER
