"""Chances that multiply, kept exact until the end."""

import math
import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from pulpbot.core.chance import Chance
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import quoted

_FACTOR = re.compile(r"[x×*]? ?([0-9]{1,2}|[0-9]{0,2}[.,][0-9]{1,3}|[0-9]{0,2} ?/ ?[1-9][0-9]?)")


def read_factor(typed: str, option: str) -> Fraction:
    """`1/4`, `¼`, `0.25`, `/4` or `x2`."""
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", typed)).replace("\u2044", "/")
    match = _FACTOR.fullmatch(text.strip().lower())
    if not match:
        raise Refusal(f"`{option}` is a number to multiply by, not {quoted(typed)}. Try `2`, `1/4` or `0.5`.")
    number = match[1].replace(" ", "").replace(",", ".")
    return Fraction(f"1{number}" if number.startswith("/") else number)


@dataclass(frozen=True)
class Product:
    flat: Chance
    factors: tuple[tuple[str, Fraction], ...]

    @property
    def total(self) -> int:
        return math.floor(self.flat.total * math.prod(factor for _, factor in self.factors))

    @property
    def working(self) -> str:
        if not self.factors:
            return self.flat.working
        flat = f"({self.flat.items})" if self.flat.modifiers else self.flat.items
        return f"{flat} {' '.join(f'× {factor} {reason}' for reason, factor in self.factors)} = **{self.total}%**"
