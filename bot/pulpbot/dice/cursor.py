"""Turns text as typed or pasted into plain lower-case notation, and keeps the parser's place in it."""

import re
import unicodedata

from pulpbot.dice.errors import MAX_NUMBER, TOO_BIG, DiceError, pointing_at

NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]++)"
SIGN = r"(?:[<>] *=|= *[<>=]|[<>=])"

_LOOKALIKES = {
    **dict.fromkeys("−‐‑‒–—―﹣➖", "-"),
    **dict.fromkeys("×✕✖⨯∗·⋅", "*"),
    **dict.fromkeys("÷∕⁄➗", "/"),
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    "➕": "+",
    "’": "'",
    "\ufe0f": "",  # Asks for the emoji form of the character before it.
}
_FULL_WIDTH_OFFSET = ord("！") - ord("!")
_BLANK = r"[\s\u200b-\u200f\u2060\ufeff]*+"
_COMMAND = re.compile(rf"{_BLANK}(?:(?:[/!.]roll|[/!.]r|roll)(?![a-ce-z]){_BLANK})?(?:dice:{_BLANK})?", re.IGNORECASE)
_WRAPPED = re.compile(r"(`++|\*\*)(.*?)\1(.*)", re.DOTALL)


def _unwrap(typed: str) -> str:
    """Take off a leading command and code or bold marks, whichever is outermost."""
    typed = _COMMAND.sub("", typed, count=1)
    if wrapped := _WRAPPED.match(typed):
        typed = _COMMAND.sub("", f"{wrapped[2]} {wrapped[3].lstrip()}", count=1)
    return typed.rstrip()


def _plain(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(int(character))
    if "！" <= character <= "～":
        return chr(ord(character) - _FULL_WIDTH_OFFSET).lower()
    return "" if unicodedata.category(character) == "Cf" else character.lower()


def plain_sign(written: str) -> str:
    """`=<`, `< =` and `<=` are one comparison."""
    return ("<" if "<" in written else ">" if ">" in written else "") + ("=" if "=" in written else "")


class Cursor:
    __slots__ = ("_origins", "place", "text", "typed")

    def __init__(self, typed: str) -> None:
        self.typed = typed = _unwrap(typed)
        self.place = 0
        self._origins: list[int] | None = None
        if typed.isascii() and typed.isprintable():
            self.text = typed.lower()
        else:
            pieces = [_plain(character) for character in typed]
            self.text = "".join(pieces)
            self._origins = [index for index, piece in enumerate(pieces) for _ in piece] + [len(typed)]

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.place)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.place):
            self.place = found.end()
        return found

    def number(self, found: re.Match[str], group: str) -> int:
        value = int(found[group].replace(",", ""))
        if abs(value) > MAX_NUMBER:
            raise self.refusal(TOO_BIG, found.start(group))
        return value

    def typed_from(self, place: int) -> str:
        return self.typed[self._origin(place) :].strip()

    def refusal(self, cause: str, place: int | None = None) -> DiceError:
        rest = self.text[self.place if place is None else place :].lstrip()
        return pointing_at(self.typed, self._origin(len(self.text) - len(rest)), cause)

    def _origin(self, place: int) -> int:
        return place if self._origins is None else self._origins[place]
