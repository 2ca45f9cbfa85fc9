"""What Discord is told of the commands changes only on purpose. To accept a change, run with UPDATE_SNAPSHOT=1."""

import json
import os
from pathlib import Path

from tests.test_commands import roots

SNAPSHOT = Path(__file__).with_name("command_tree.txt")


def rows(node, path=""):
    path = f"{path} {node['name']}".strip()
    parts = node.get("options", [])
    said = {name: value for name, value in node.items() if name not in ("name", "options") and value not in (None, [])}
    yield f"{path} {json.dumps(said, sort_keys=True, ensure_ascii=False)}\n"
    # Discord sorts commands, but shows options in the order given.
    for part in sorted(parts, key=lambda part: part["name"] * (part["type"] <= 2)):
        yield from rows(part, path)


async def test_the_command_tree_is_as_recorded(game):
    tree = [row for root in sorted(roots(game), key=lambda root: root["name"]) for row in rows(root)]
    if os.environ.get("UPDATE_SNAPSHOT"):
        SNAPSHOT.write_text("".join(tree), encoding="utf-8")
    assert tree == SNAPSHOT.read_text(encoding="utf-8").splitlines(keepends=True)
