"""Reading a JSON object that is too large to hold: a field at a time, and a list an item at a time."""

import codecs
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from pulpbot.core.json_files import Mistake, without_repeats
from pulpbot.core.unzipping import CHUNK
from pulpbot.words.refusal import Refusal

# In characters. One command that changed everyone in a full game would write about half of this.
LARGEST_ITEM = 2**24
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder(object_pairs_hook=without_repeats)


class JsonStream:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        first = next(chunks, b"")
        self._chunks = codecs.iterdecode(chain([first], chunks), json.detect_encoding(first))
        self._text = ""
        self._at = 0
        # Where the text that is held starts, for naming a mistake's place.
        self._line = self._column = 0

    def pieces(self) -> Iterator[tuple[str, int | None, Any]]:
        """Each field with None and its value. A list comes empty, and then each item with its place."""
        if not self._take("{"):
            self._value()
            return
        seen = set()
        for _ in self._until("}"):
            if not isinstance(name := self._value(), str):
                raise self._error("Expecting a field's name")
            if name in seen:
                raise Mistake(name, "given twice in one place, where once was expected")
            seen.add(name)
            self._need(":")
            is_list = self._take("[")
            yield name, None, [] if is_list else self._value()
            for place in self._until("]") if is_list else ():
                yield name, place, self._value()
        if self._next():
            raise self._error("Extra data")

    def _until(self, closer: str) -> Iterator[int]:
        place = 0
        while not self._take(closer):
            if place:
                self._need(",")
            yield place
            place += 1

    def _take(self, mark: str) -> bool:
        found = self._next() == mark
        self._at += found
        return found

    def _need(self, mark: str) -> None:
        if not self._take(mark):
            raise self._error(f"Expecting '{mark}' delimiter")

    def _next(self) -> str:
        """Moves to the next character that is not a space. Enough is held beyond it that no number is cut short."""
        while True:
            space = _SPACE.match(self._text, self._at)
            end = space.end() if space else self._at
            if len(self._text) - end >= 100:
                break
            skipped = end - self._at
            if not self._read_more():
                end = self._at + skipped
                break
        self._at = end
        return self._text[end : end + 1]

    def _value(self) -> Any:
        self._next()
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._text, self._at)
                return value
            except json.JSONDecodeError as error:
                may_be_cut = error.msg.startswith("Unterminated") or len(self._text) - error.pos < 100
                offset, message = error.pos - self._at, error.msg
            if not (may_be_cut and self._read_more()):
                self._at += offset
                raise self._error(message)

    def _read_more(self) -> bool:
        done, rest = self._text[: self._at], self._text[self._at :]
        self._line += done.count("\n")
        self._column = len(done.rpartition("\n")[2]) + self._column * ("\n" not in done)
        if len(rest) >= LARGEST_ITEM:
            raise Refusal(
                f"Nothing was imported. Line {self._line + 1} starts an item of over {LARGEST_ITEM >> 20} MB."
            )
        # Doubling what is held keeps a long item from being parsed too many times.
        more = "".join(islice(self._chunks, 1 + len(rest) // CHUNK))
        self._text, self._at = rest + more, 0
        return bool(more)

    def _error(self, message: str) -> json.JSONDecodeError:
        error = json.JSONDecodeError(message, self._text, self._at)
        error.colno += self._column * (error.lineno == 1)
        error.lineno += self._line
        return error
