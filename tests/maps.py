"""Map files for tests to attach."""

import base64
import io
import json

from PIL import Image, ImageDraw

# A hall with a pillar, and a vault behind the door at H3.
HALL = """
#############
#......#....#
#......+....#
#..#...#....#
#......#....#
#############
"""


def write_plan(folder, plan=HALL, name="plan.txt"):
    (folder / name).write_text(plan)
    return folder / name


def write_vtt(folder, name="drawn.dd2vtt", columns=12, rows=6, beyond="red", walls=()):
    """Six squares by six of green, and past a wall with a shut door in row 3, whatever is asked for."""
    image = Image.new("RGB", (columns * 20, rows * 20), beyond)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 119, 119), "green")
    pen.line((0, 0, 110, 70), "white", 3)
    png = io.BytesIO()
    image.save(png, "PNG")

    def points(*pairs):
        return [{"x": x, "y": y} for x, y in pairs]

    room = points((6, 2), (6, 0), (0, 0), (0, 6), (6, 6), (6, 3))
    file = {
        "resolution": {"map_size": {"x": columns, "y": rows}},
        "line_of_sight": [room, *(points(*wall) for wall in walls)],
        "portals": [{"bounds": points((6, 2), (6, 3)), "closed": True}],
        "image": base64.b64encode(png.getvalue()).decode(),
    }
    (folder / name).write_text(json.dumps(file))
    return folder / name
