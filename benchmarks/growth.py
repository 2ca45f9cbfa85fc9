"""A command with 100,000 log entries in its game and 10,000 servers, beside the same with a tenth of each."""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.rig.report import Figure, report
from benchmarks.rig.tables import GM, THUGS, caller, open_referee, seat_tables
from pulpbot.referee.referee import Referee
from pulpbot.referee.undo import Undo
from pulpbot.store.controls import MOST_CONTROLS
from pulpbot.systems.crimefighters.combat.shooting import Shoot
from pulpbot.table.rolls import Roll
from tests.wire.standin import guild_id

ENTRIES, SERVERS = 100_000, 10_000
RUNS = 300
COMMANDS = {
    "`/roll`": (1, Roll(notation="2d6+3")),
    "`/shoot`": (1, Shoot(target=THUGS[0], range="10")),
    # It also keeps every shot's starting point the same.
    "`/undo`": (GM, Undo()),
}


async def timed(referee: Referee, guild: int, command: str) -> tuple[float, float]:
    """Milliseconds from start to commit, and milliseconds of CPU."""
    seat, action = COMMANDS[command]
    start, cpu = time.perf_counter(), time.process_time()
    await referee.run(caller(guild, seat), action)
    return (time.perf_counter() - start) * 1000, (time.process_time() - cpu) * 1000


async def fill(path: Path, entries: int, servers: int) -> None:
    """One game is played a little. Copies of its log and buttons fill it, and every server gets its characters."""
    guilds = [guild_id(number) for number in range(servers)]
    async with open_referee(path) as referee:
        await seat_tables(referee, guilds[:1])
        for command in list(COMMANDS) * 10:
            await timed(referee, guilds[0], command)
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany(
            "INSERT INTO game (guild_id, channel_id, header) SELECT ?, channel_id, header FROM game WHERE id = 1",
            ((guild,) for guild in guilds[1:]),
        )
        db.execute(
            "INSERT INTO entity SELECT game.id, kind, entity.id, data FROM game, entity"
            " WHERE game.id > 1 AND game_id = 1"
        )
        columns = "game_id, actor_id, can_undo, for_gm, undone, channel_id, roll, entry"
        played = db.execute(f"SELECT {columns} FROM log WHERE game_id = 1").fetchall()
        copies = (played[number % len(played)] for number in range(len(played), entries))
        db.executemany(f"INSERT INTO log ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", copies)
        db.executemany(
            "INSERT INTO control SELECT hex(randomblob(8)), 1, ?, kind, action, 0, 0 FROM control WHERE rowid = 1",
            ((number,) for number in range(100, min(entries, MOST_CONTROLS))),
        )


def compare(command: str, large: list[tuple[float, float]], small: list[tuple[float, float]]) -> Figure:
    (ours, our_cpu), (tenth, tenth_cpu) = (map(median, zip(*runs, strict=True)) for runs in (large, small))
    cells = f"{ours:.2f} ms, {our_cpu:.2f} of CPU", f"{tenth:.2f} ms, {tenth_cpu:.2f} of CPU"
    work = f"{command} with {ENTRIES:,} entries and {SERVERS:,} servers"
    return Figure(work, *cells, f"{ours / tenth:.2f} times", "at most 1.2", ours <= 1.2 * tenth)


async def main() -> int:
    with TemporaryDirectory() as folder:
        large_path, small_path = Path(folder, "large.db"), Path(folder, "small.db")
        await fill(large_path, ENTRIES, SERVERS)
        await fill(small_path, ENTRIES // 10, SERVERS // 10)
        times = {command: ([], []) for command in COMMANDS}
        async with open_referee(large_path) as large, open_referee(small_path) as small:
            for command in list(COMMANDS) * RUNS:
                for referee, runs in zip((large, small), times[command], strict=True):
                    runs.append(await timed(referee, guild_id(0), command))
    return report(*(compare(command, *runs) for command, runs in times.items()))


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
