import base64
import hashlib
import io
import json

import pytest
from PIL import Image
from pydantic import ValidationError

from pulpbot.words.refusal import Refusal
from pulpbot.world.ground.files import read_map
from pulpbot.world.ground.ground import ground_of
from pulpbot.world.ground.model import Point
from pulpbot.world.ground.plans import MapFile

PLAN = "#####\n#.2 +\n#=#/#\n"


def points(*pairs):
    return [{"x": x + 10, "y": y - 3} for x, y in pairs]


def picture(size, mode="RGB"):
    saved = io.BytesIO()
    Image.new(mode, size, "white").save(saved, "PNG")
    return base64.b64encode(saved.getvalue()).decode()


def vtt(**changes):
    file = {
        "resolution": {"map_origin": points((0, 0))[0], "map_size": {"x": 4, "y": 3}, "pixels_per_grid": 10},
        "line_of_sight": [points((2, -5), (2, 1)), points((9, 9), (9, 12))],
        "objects_line_of_sight": [points((2, 2), (2, 3))],
        "portals": [{"bounds": points((2, 1), (2, 2)), "closed": True}],
        "image": picture((40, 30)),
    }
    return json.dumps(file | changes).encode()


@pytest.mark.parametrize("saved", [PLAN, "\ufeff" + PLAN, PLAN.replace("\n", "  \r\n"), f"\n\n{PLAN}\n \n", PLAN[:-1]])
def test_a_plan_reads_the_same_however_it_was_saved(saved):
    map = read_map(saved.encode()).map
    assert map.plan == ("#####", "#.2.+", "#=#+#")
    assert [(str(door.square), door.starts_open) for door in map.doors] == [("E2", False), ("D3", True)]


def test_universal_vtt_with_an_origin_doors_and_a_picture():
    map, background = read_map(vtt(), feet=10)
    assert map.walls == ((200, 0, 200, 100), (200, 200, 200, 300))
    assert map.picture == hashlib.sha256(background).hexdigest()
    assert Image.open(io.BytesIO(background)).size == (160, 120)
    ground, west, east = ground_of(map), Point(5, 15), Point(35, 15)
    assert ground.feet_between(west, east) == 30
    assert not ground.sees(west, east)
    assert ground.with_door(map.doors[0], True).sees(west, east)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\n###\n#x#", "Line 3, column 2"),
        (b"#\t#", "a tab"),
        (b"###", "nowhere to stand"),
        (b"." * 101, "at most 100 squares"),
        (b".\n" * 101, "Line 101"),
        (b".++++++\n" * 90, "at most 500 doors"),
        (b"\x89PNG\xff", "UTF-8"),
        (b'{\n"resolution": }', "line 2"),
        (b'{"a":' * 5000, "The file"),
        (b"{}", "resolution"),
        (vtt(resolution={"map_size": {"x": 101, "y": 3}}), r"map\\_size.x.*100"),
        (vtt(line_of_sight=[[{"x": 1, "y": float("nan")}]]), r"sight\\\[0\\\]\\\[0\\\].y"),
        (vtt(line_of_sight=[points((0, 0), (4, 3)) * 1000]), "8,000 pieces"),
        (vtt(portals=[{"bounds": []}]), "portals"),
        (vtt(image="bm90IGEgcGljdHVyZQ=="), "image"),
        (vtt(image=picture((40, 30))[:80]), "image"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_line_or_field(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_map(content)


def test_too_large_a_picture_is_refused():
    with pytest.raises(Refusal, match="64 million pixels"):
        read_map(vtt(image=picture((8001, 8000), "1")))


@pytest.mark.parametrize(
    ("legend", "cause"),
    [
        ({"spots": {"desk": "F1"}}, "spots, desk: expected squares from A1 to E3"),
        ({"spots": {"desk": "middle"}}, "spots, desk: expected squares"),
        ({"spots": {"desk": "C2", "Desk": "B2"}}, "no other spot"),
        ({"exits": ["stairs"]}, "no “stairs”"),
        ({"places": {"heroes": "attic"}}, "places, heroes"),
    ],
)
def test_a_legend_must_fit_its_plan(legend, cause):
    with pytest.raises(ValidationError, match=cause):
        MapFile(name="Office", plan=PLAN, **legend)
