"""A name typed for someone who has no sheet. The table will read it, so it must be nobody else's."""

import re

from rapidfuzz.distance import OSA

from pulpbot.core.turn import Turn
from pulpbot.words.names import has_words, key, words
from pulpbot.words.people import GROUP_WORDS
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import clean_name, quoted
from pulpbot.world.sheets import Sheet, known_sheets

# `2 bandits`, `Bandit 1-3` or `Bandit x3`.
_SEVERAL = re.compile(r"^\d+ \D+(s|men)$|\d ?(-|to) ?\d+$|\b[x×] ?\d+$", re.IGNORECASE)
_NOT_A_NAME = {*GROUP_WORDS, "party", "pcs", "both", "them", "they", "we", "us", "others"}


def _hints_at(name: str, secret: str) -> bool:
    """Much looser than a look-up, since a wrong guess costs only a question."""
    pairs = [(key(name), key(secret))]
    pairs += [(word, part) for word in words(name) for part in words(secret) if min(len(word), len(part)) > 3]
    near = any(part.startswith(word) or OSA.distance(word, part) <= len(part) // 4 for word, part in pairs)
    return near or has_words(secret, name) or has_words(name, secret)


def newcomer_name(turn: Turn, typed: str) -> str:
    name = clean_name(typed)
    if set(name.casefold().split()) & _NOT_A_NAME or _SEVERAL.search(name):
        raise Refusal(f"{quoted(name)} is not one person, nor a group that is here. Try `who:players` or `who:Bandit`.")
    for sheet in known_sheets(turn, Sheet) if turn.is_gm else ():
        if sheet.true_name and has_words(sheet.true_name, name):
            raise Refusal(f"{quoted(name)} would give away {sheet.gm_name}. Type his name alone, or choose another.")
        for secret in filter(None, [sheet.true_name, sheet.name * sheet.hidden]):
            if _hints_at(name, secret):
                turn.object(f"{quoted(name)} would be someone new, in public. For {sheet.gm_name}, type that name.")
    return name
