"""A map as it is stored, and apart from it what changes in play."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field

from pulpbot.core.state import Stored

FLOOR, WALL, DOOR, WINDOW, UNSEEN = ".", "#", "+", "=", "?"
COVER = {"1": 25, "2": 50, "3": 75}
MOST_SIDE = 100
MOST_FEET = 100
MOST_BYTES = 25 * 2**20
# Thin walls are kept in whole hundredths of a square, so that whether a line touches one is exact.
FINE = 100

Line = tuple[int, int, int, int]
_Bits = Annotated[str, Field(pattern="^[0-9a-f]+$")]

_SQUARE = re.compile(r"([a-z]{1,2})[\s-]*([0-9]{1,3})", re.IGNORECASE | re.ASCII)


class Point(NamedTuple):
    """Feet to the right of, and down from, the top left corner of A1."""

    x: float
    y: float


class Square(NamedTuple):
    """A1 is (0, 0)."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"


def column_name(column: int) -> str:
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def square_called(typed: str) -> Square | None:
    if not (found := _SQUARE.fullmatch(typed.strip())):
        return None
    letters = [ord(letter) - ord("A") + 1 for letter in found[1].upper().rjust(2, "@")]
    return Square(letters[0] * 26 + letters[1] - 1, int(found[2]) - 1)


@lru_cache(maxsize=256)
def squares_in(area: str) -> tuple[Square, ...]:
    """Squares and rectangles, such as `C4:F6 H2`."""
    squares: dict[Square, None] = {}
    for part in re.sub(r"\s*:\s*", ":", area).replace(",", " ").split() or [""]:
        first, _, last = part.partition(":")
        start, end = square_called(first), square_called(last or first)
        if not start or not end or max(*start, *end) >= MOST_SIDE:
            raise ValueError('expected squares on the map, such as "C4", "C4:F6" or "C4 H2"')
        columns, rows = (range(min(pair), max(pair) + 1) for pair in zip(start, end, strict=True))
        squares |= {Square(column, row): None for row in rows for column in columns}
    return tuple(squares)


class _Fixed(Stored):
    # Hashable, so that what is worked out from a map can be cached by its content.
    model_config = ConfigDict(frozen=True)


class Spot(_Fixed):
    """A named place. One that lies on furniture names the furniture."""

    name: str
    area: str
    is_exit: bool = False

    @property
    def squares(self) -> tuple[Square, ...]:
        return squares_in(self.area)


class Door(_Fixed):
    """It fills its square, unless it is a thin `line`."""

    square: Square
    line: Line | None = None
    starts_open: bool = False


class Map(_Fixed):
    name: str = ""
    feet: int = 5
    # A character to a square, a string to a row.
    plan: tuple[str, ...]
    walls: tuple[Line, ...] = ()
    doors: tuple[Door, ...] = ()
    spots: tuple[Spot, ...] = ()
    # The SHA-256 of a background that covers the plan exactly. Its bytes are kept elsewhere, once.
    picture: str = ""
    # Only a known map has these: where its plan starts, and the squares beyond the edge that have been seen.
    corner: Square = Square(0, 0)
    outside: tuple[Square, ...] | None = None

    @property
    def columns(self) -> range:
        return range(self.corner.column, self.corner.column + len(self.plan[0]))

    @property
    def rows(self) -> range:
        return range(self.corner.row, self.corner.row + len(self.plan))

    def at(self, square: Square) -> str:
        """The plan's character, or nothing beyond its edge."""
        column, row = square.column - self.corner.column, square.row - self.corner.row
        return self.plan[row][column] if 0 <= row < len(self.plan) and 0 <= column < len(self.plan[0]) else ""

    def squares(self) -> list[Square]:
        return [Square(column, row) for row in self.rows for column in self.columns]


class MapState(_Fixed):
    """For the GM alone: its numbers count unseen things too."""

    # Doors go by their place in `Map.doors`. These are not as they started.
    swung: tuple[int, ...] = ()
    # Each door that the heroes have seen, and whether it was open when they last did.
    seen_doors: tuple[tuple[int, bool], ...] = ()
    # Sets of bits, in hexadecimal.
    seen_squares: _Bits = "0"
    seen_walls: _Bits = "0"
