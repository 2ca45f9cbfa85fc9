"""Boiling a question, or a rule, down to the words that carry its subject."""

import re
from functools import lru_cache

from pulpbot.game.names import words
from pulpbot.game.tables import Data, load

_ENDING = re.compile(r"(?<=...)(ing|(?<!e)ed|(?<![su])s)$")
# The e of "dive" and the second m of "jammed" come and go with the ending.
_LOOSE_LETTER = re.compile(r"(?<=...)e$|(?<=..([^l\d]))\1$")


class _Wording(Data):
    filler: str
    same: tuple[str, ...]


def _stem(word: str) -> str:
    word = re.sub(r"(?<=..)ie[sd]$", "y", word)
    # Twice, for "swings" and "rulings".
    return _LOOSE_LETTER.sub("", _ENDING.sub("", _ENDING.sub("", word)))


_WORDING = load(_Wording, "questions.toml")
_FILLER = frozenset(_WORDING.filler.split())
_SAME = {_stem(word): _stem(group.split()[0]) for group in _WORDING.same for word in group.split()}


@lru_cache(maxsize=8192)
def term(word: str) -> str:
    stem = _stem(word)
    return _SAME.get(stem, stem)


def telling_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _FILLER]


def terms(text: str) -> list[str]:
    return [term(word) for word in telling_words(text)]
