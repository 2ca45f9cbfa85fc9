"""A map file that a GM brings: a text plan, or Universal VTT with its picture."""

import base64
import hashlib
import io
import math
from itertools import pairwise
from typing import Annotated, NamedTuple

import shapely
from PIL import Image, ImageOps
from pydantic import BaseModel, Field, ValidationError

from pulpbot.words.text import NAME_LENGTH, clip, one_line
from pulpbot.world.ground.barriers import pieces_of, square_of
from pulpbot.world.ground.model import FINE, FLOOR, MOST_BYTES, MOST_FEET, MOST_SIDE, Door, Line, Map, Square
from pulpbot.world.ground.plans import MOST_DOORS, MOST_WALLS, MapMistake, read_plan

MOST_PIXELS = 64_000_000
# The same for every map, or the sharpness of one room would tell how large the rest is.
_KEPT_PER_SQUARE = 40
_KEPT_BITS = 5
# So that it fits in one item of a game's file.
_MOST_KEPT_BYTES = 11 * 2**20

_Number = Annotated[float, Field(allow_inf_nan=False, ge=-100_000, le=100_000)]
_Side = Annotated[float, Field(ge=1, le=MOST_SIDE)]


class _Point(BaseModel):
    x: _Number
    y: _Number


class _Size(BaseModel):
    x: _Side
    y: _Side


class _Resolution(BaseModel):
    map_size: _Size
    map_origin: _Point = _Point(x=0, y=0)


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True


_Walls = Annotated[list[Annotated[list[_Point], Field(max_length=MOST_WALLS)]], Field(max_length=MOST_WALLS)]


class _UniversalVtt(BaseModel):
    resolution: _Resolution
    line_of_sight: _Walls | None = None
    objects_line_of_sight: _Walls | None = None
    portals: Annotated[list[_Portal], Field(max_length=MOST_DOORS)] | None = None
    image: str | None = None


class Loaded(NamedTuple):
    map: Map
    # A WebP to store once, under `map.picture`. Empty if there is none.
    picture: bytes = b""


def read_map(content: bytes, name: str = "", feet: int = 5) -> Loaded:
    """A large picture takes a second or more, so call this off the event loop."""
    if not 1 <= feet <= MOST_FEET:
        raise MapMistake("feet", f"expected 1 to {MOST_FEET} feet to a square, such as 5")
    if len(content) > MOST_BYTES:
        raise MapMistake(
            "The file", f"it can be at most {MOST_BYTES >> 20} MB. Export it with fewer pixels to a square"
        )
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MapMistake("The file", "expected a plan or a Universal VTT file, saved as UTF-8 text") from None
    name = clip(one_line(name), NAME_LENGTH)
    return _read_vtt(text, name, feet) if text.lstrip().startswith("{") else Loaded(read_plan(text, name, feet))


def _read_vtt(text: str, name: str, feet: int) -> Loaded:
    try:
        file = _UniversalVtt.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"])
        raise MapMistake(field[1:] or "The file", first["msg"].replace("Input should be", "expected")) from None
    size = file.resolution.map_size
    columns, rows = math.ceil(size.x), math.ceil(size.y)
    walls: list[Line] = []
    pieces = 0
    for field in "line_of_sight", "objects_line_of_sight":
        for points in getattr(file, field) or ():
            for line in _lines(points, file.resolution):
                walls.append(line)
                if (pieces := pieces + len(pieces_of(line))) > MOST_WALLS:
                    raise MapMistake(
                        field, f"a map can have at most {MOST_WALLS:,} pieces of wall, a square long or less"
                    )
    doors: dict[Line, Door] = {}
    for number, portal in enumerate(file.portals or ()):
        for line in _lines(list(portal.bounds), file.resolution):
            if (pieces := pieces + len(pieces_of(line))) > MOST_WALLS:
                raise MapMistake(f"portals[{number}]", f"walls and doors can have at most {MOST_WALLS:,} pieces")
            square = Square(*map(min, square_of(line), (columns - 1, rows - 1)))
            doors[line] = Door(square=square, line=line, starts_open=not portal.closed)
    picture = _background(file.image, size) if file.image else b""
    digest = hashlib.sha256(picture).hexdigest() if picture else ""
    plan = (FLOOR * columns,) * rows
    return Loaded(
        Map(name=name, feet=feet, plan=plan, walls=tuple(walls), doors=tuple(doors.values()), picture=digest), picture
    )


def _lines(points: list[_Point], resolution: _Resolution) -> list[Line]:
    """Only the parts on the map: a file holds the walls of its maker's whole canvas."""
    origin, size = resolution.map_origin, resolution.map_size
    ends = [(round((point.x - origin.x) * FINE), round((point.y - origin.y) * FINE)) for point in points]
    if not (segments := [pair for pair in pairwise(ends) if pair[0] != pair[1]]):
        return []
    page = shapely.box(0, 0, math.ceil(size.x) * FINE, math.ceil(size.y) * FINE)
    parts = shapely.intersection(shapely.linestrings(segments), page)
    kept = shapely.get_coordinates(parts[shapely.length(parts) > 0]).round().astype(int).reshape(-1, 4).tolist()
    return [(x, y, far_x, far_y) for x, y, far_x, far_y in kept if (x, y) != (far_x, far_y)]


def _background(encoded: str, size: _Size) -> bytes:
    too_large = MapMistake("image", f"it can have at most {MOST_PIXELS // 10**6} million pixels. Export it smaller")
    scale = _KEPT_PER_SQUARE
    try:
        content = base64.b64decode(encoded.rpartition("base64,")[2])
        with Image.open(io.BytesIO(content), formats=["PNG", "WEBP", "JPEG"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            # Averaging alone, so that no square takes colour from the room next door.
            fitted = image.convert("RGB").resize((round(size.x * scale), round(size.y * scale)), Image.Resampling.BOX)
    except Image.DecompressionBombError:
        raise too_large from None
    except (ValueError, OSError, SyntaxError):
        raise MapMistake(
            "image", "expected a whole PNG, WebP or JPEG picture in base64. Export the map again"
        ) from None
    kept = io.BytesIO()
    whole = fitted.crop((0, 0, math.ceil(size.x) * scale, math.ceil(size.y) * scale))
    # Lossless for the same reason.
    ImageOps.posterize(whole, _KEPT_BITS).save(kept, "WEBP", lossless=True, quality=0, method=0)
    if kept.tell() > _MOST_KEPT_BYTES:
        raise MapMistake("image", "it has too much detail to keep. Export a smaller part of the map")
    return kept.getvalue()


def is_background(content: bytes) -> bool:
    """Whether `read_map` could have made it."""
    try:
        with Image.open(io.BytesIO(content), formats=["WEBP"]) as image:
            return max(image.size) <= MOST_SIDE * _KEPT_PER_SQUARE and bool(image.load())
    except (ValueError, OSError, SyntaxError, Image.DecompressionBombError):
        return False
