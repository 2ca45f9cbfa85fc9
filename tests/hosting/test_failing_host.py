"""A host's disk, library, terminal or patience gives out."""

import ast
import re
import resource
import signal
import sqlite3
import sys
import tomllib
from contextlib import closing
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from pulpbot.cli import main
from pulpbot.store.database import Database
from pulpbot.store.errors import DatabaseError
from pulpbot.store.schema import bring_up_to_date
from tests.wire.standin import PULPBOT_RUN, Seat, StandIn, until

ROOT = Path(__file__).parents[2]
PULPBOT = PULPBOT_RUN[0]


@pytest.fixture
async def discord(tmp_path):
    async with StandIn(tmp_path) as standin:
        yield standin


async def status_of(discord, *arguments, **settings):
    return await (await discord.launch((PULPBOT, *arguments), **settings)).exit_code()


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
async def test_on_a_full_disk_health_fails_and_what_only_looks_still_works(discord):
    bot, heartbeat = await discord.start(), discord.folder / "pulpbot.db-heartbeat-0"
    gm, player = Seat(1, discord.guilds[0]), Seat(2, discord.guilds[0])
    await discord.slash(gm, "gm claim")
    await discord.slash(gm, "npc add", name="Zorka", hidden=True)
    await until(heartbeat.exists)
    limits = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (4000, limits[1]))
    await until(lambda: not heartbeat.exists())
    assert "I cannot write to the database" in bot.log
    assert await status_of(discord, "health") == 1

    assert "/roll" in (await discord.slash(player, "help")).text
    rule = await discord.slash(player, "rules", topic="tnt")
    assert ("fuse" in rule.text, rule.private, rule.controls) == (True, True, [])
    assert "Zorka" in (await discord.slash(gm, "npc list")).text
    assert "Zorka" not in (await discord.slash(player, "gm screen")).text
    for change in (discord.slash(player, "roll", dice="d6"), discord.slash(gm, "npc add", name="Thug")):
        assert "nothing was changed" in (await change).text

    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, limits)
    await until(heartbeat.exists)
    assert not (await discord.slash(player, "roll", dice="d6")).private


async def test_a_backup_to_a_folder_that_is_not_there_yet_goes_inside_it(discord):
    bring_up_to_date(discord.db)
    assert await status_of(discord, "backup", "backups/") == 0
    [copy] = (discord.folder / "backups").iterdir()
    assert copy.read_bytes().startswith(b"SQLite")
    assert await status_of(discord, "backup", "pulpbot.db/") == 1


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_a_backup_that_is_stopped_fails_and_leaves_nothing(discord, stop):
    copies = discord.folder / "copies"
    with closing(sqlite3.connect(discord.db, isolation_level=None)) as db:
        # The copy waits for this lock, so the signal always finds it under way.
        db.executescript("CREATE TABLE secret (text); BEGIN EXCLUSIVE")
        # A background job inherits an ignored Ctrl-C.
        inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
        backup = await discord.launch((PULPBOT, "backup", "copies/friday.db"))
        signal.signal(signal.SIGINT, inherited)
        await until(lambda: list(copies.glob("*/friday.db")))
        backup.signal(stop)
    assert (await backup.exit_code(), list(copies.iterdir())) == (130, [])
    assert backup.log == "Stopped before `pulpbot backup` had finished.\n"


async def test_output_survives_an_old_code_page(discord):
    (discord.folder / "script.txt").write_text("p1> /roll d6 label:राम", encoding="utf-8")
    table = await discord.launch((PULPBOT, "play", "--script", "script.txt"), PYTHONIOENCODING="cp1252")
    assert await table.exit_code() == 0
    assert "●" in table.log
    assert table.log.count("राम") == 2


async def test_an_old_sqlite_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(DatabaseError, match=r"too old.*3\.35\.0"):
        await Database.open(tmp_path / "game.db")
    assert not (tmp_path / "game.db").exists()


@pytest.fixture
def doctor(tmp_path, monkeypatch, capsys):
    """What it prints about game.db, with no token."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("PULPBOT_DB", "game.db")

    def examine():
        main(["doctor"])
        return capsys.readouterr().out

    return examine


def test_doctor_names_an_old_sqlite(doctor, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "FIX  This Python's SQLite" in doctor()


def test_doctor_names_damaged_rows_and_json_from_a_newer_release(doctor):
    Path("script.txt").write_text("gm> /gm claim\ngm> /npc add name:Thug")
    assert main(["play", "--script", "script.txt", "--db", "game.db"]) == 0
    assert "is sound" in doctor()
    with closing(sqlite3.connect("game.db", isolation_level=None)) as db:
        db.execute("UPDATE entity SET data = '{' WHERE instr(data, 'Thug')")
        db.execute("UPDATE log SET entry = x'00' WHERE id = 1")
        assert re.search(r"FIX  Found 2 damaged rows.*\n +entity \w+ \d+ of game 1, .*\n +log 1 of game 1", doctor())
        db.execute("UPDATE json_format SET version = version + 1")
        assert "from a newer Pulpbot" in doctor()


async def test_a_hosted_bot_never_loads_the_practice_table(discord):
    bot = await discord.start(PYTHONPROFILEIMPORTTIME="1")
    await discord.slash(Seat(1, discord.guilds[0]), "help")
    loaded = {line.rpartition("|")[2].strip() for line in bot.log.splitlines()}
    assert "pulpbot.hosting.serve" in loaded
    assert not loaded & {"pulpbot.practice", "simcord", "rich", "prompt_toolkit"}


def test_every_library_that_is_imported_is_declared():
    imported = set()
    for source in (path for top in ("bot", "cogs", "data") for path in (ROOT / top).rglob("*.py")):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {(getattr(node, "module", None) or alias.name).split(".")[0] for alias in node.names}
    libraries = {name for name in imported - sys.stdlib_module_names if not name.startswith("pulpbot")}
    providers = packages_distributions()
    needed = {providers[name][0].lower().replace("_", "-") for name in libraries}
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert needed - {requirement.split("=")[0].rstrip(">") for requirement in declared} == set()
