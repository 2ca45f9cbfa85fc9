"""The stored values that a GM can set by hand, and how each reads what the GM types."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pulpbot.core.action import GMAction
from pulpbot.words.names import key, plain_names
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import escape, one_line, quoted

_SWITCH = {
    **dict.fromkeys(["yes", "y", "true", "on", "1"], True),
    **dict.fromkeys(["no", "n", "false", "off", "0"], False),
}


class Setter(GMAction):
    """Sets values in private. It is logged even when they were set so already, so that `/undo` knows of it."""

    @property
    def sets_anything(self) -> bool:
        return bool(self.model_dump(exclude_defaults=True))


@dataclass(frozen=True)
class Settable:
    """The type of `value` decides what is accepted: a number, yes or no, or text (one of `choices`, if any)."""

    name: str
    value: int | bool | str
    turn_to: Callable[[Any], object]
    low: int = 0
    high: int = 999
    choices: Sequence[str] = ()
    aliases: Sequence[str] = ()
    # Takes a change typed as +2 or -2, where that is not the same as setting the total.
    shift: Callable[[int], object] | None = None

    @property
    def shown(self) -> str:
        if isinstance(self.value, bool):
            return "yes" if self.value else "no"
        return str(self.value) if isinstance(self.value, int) else escape(self.value) or "nothing"

    def set(self, typed: str) -> None:
        value = self.read(typed)
        if self.shift and re.match(r"\W*[-+−–]", typed):
            self.shift(int(value) - int(self.value))
        else:
            self.turn_to(value)

    def read(self, typed: str) -> int | bool | str:
        if isinstance(self.value, bool):
            if key(typed) not in _SWITCH:
                raise Refusal(f"`{self.name}` is yes or no, not {quoted(typed)}. Try `value:yes`.")
            return _SWITCH[key(typed)]
        if isinstance(self.value, int):
            return self._read_number(typed, self.value)
        return plain_names(self.choices).pick(typed, f"`{self.name}`") if self.choices else _text(typed)

    def _read_number(self, typed: str, current: int) -> int:
        tidy = re.sub(r"[$%]|,(?=\d{3})", "", one_line(typed)).replace("−", "-").replace("–", "-")
        match = re.fullmatch(r"([+-]?) ?([0-9]{1,12}) ?", tidy.strip())
        if not match:
            raise Refusal(f"`{self.name}` takes a whole number, not {quoted(typed)}. Try `12`, or `+2` or `-2`.")
        number = current + int(match[1] + match[2]) if match[1] else int(match[2])
        # Play can take a value past its limits, as overkill does hit points; the GM may still move it back.
        if not min(self.low, current) <= number <= max(self.high, current):
            raise Refusal(f"`{self.name}` goes from {self.low} to {self.high:,}; that would make it {number:,}.")
        return number


def _text(typed: str) -> str:
    """Discord will not send an empty option, so a word has to stand for one."""
    return "" if key(typed) in ("none", "nothing") else one_line(typed)


def settable(owner: object, attribute: str, name: str = "", **limits: Any) -> Settable:
    """A settable on a plain attribute."""
    return Settable(
        name or attribute, getattr(owner, attribute), lambda value: setattr(owner, attribute, value), **limits
    )
