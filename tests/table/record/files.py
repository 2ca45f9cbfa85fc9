"""Reading what the bot attached, and saving edited copies to attach again."""

import json
from pathlib import Path

from tests.play import SCRIPTS

# The tour's play, without its exports and erasures.
NIGHT = (SCRIPTS / "record.txt").read_text(encoding="utf-8").split("p1> /log recent")[0]


def attached(replies):
    [reply] = [seen for seen in replies if seen.files]
    assert reply.via != "channel"
    assert len(reply.seen_by) == 1
    return Path(reply.files[0])


async def fetched(game, line):
    return attached(await game.play(line)).read_text(encoding="utf-8")


def saved(folder, content, name="edited.json"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def edited(text, path, value):
    """The JSON in `text`, with the value at a dotted path changed."""
    data = inner = json.loads(text)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        inner = inner[step]
    inner[last] = value
    return data
