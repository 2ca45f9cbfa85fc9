"""Writes the coming release's formats: `python -m tests.formats.write [schema] [files]`, by default both."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pulpbot_cogs  # noqa: F401  Importing the cogs registers every entity and action.
from pulpbot.core.upgrades import current_version
from pulpbot.store.rewriting import models
from tests.formats import snapshot
from tests.play import open_game

# Once it is released, name the next here, and copy its `played.txt` and `case.toml`.
# Earlier folders stand for users' data.
COMING = "v2"


def stored_fields():
    return snapshot.fields_of({path: cls for path, cls in models().items() if cls.__module__.startswith("pulpbot")})


async def write_files(folder):
    with TemporaryDirectory() as scratch:
        async with open_game(Path(scratch, "game.db")) as game:
            replies = await game.play((folder / "played.txt").read_text(encoding="utf-8"))
            files = [file for seen in replies for file in seen.files]
            for file, name in zip(files, ["hero.json", "investigator.json", "game.json"], strict=True):
                shutil.copy(file, folder / name)
        (folder / "pulpbot.sqlite").unlink(missing_ok=True)
        with closing(sqlite3.connect(game.db)) as db:
            db.execute("VACUUM INTO ?", (str(folder / "pulpbot.sqlite"),))


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["schema", "files"]
    if "schema" in wanted:
        snapshot.write(COMING, current_version(), stored_fields())
    if "files" in wanted:
        asyncio.run(write_files(Path(__file__).parent / COMING))
