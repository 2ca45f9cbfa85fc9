"""A long campaign, under `pulpbot run`: its log's size, and what exporting, importing and erasing cost everyone else.

Give two numbers to try other lengths than 80 and 800 evenings. Memory is read from /proc, so this needs Linux.
"""

import asyncio
import gc
import re
import shutil
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from itertools import count, zip_longest
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.load import SECONDS_TO_SETTLE
from benchmarks.rig import long_game
from benchmarks.rig.report import Figure, report
from benchmarks.rig.tables import GM, caller
from tests.wire.standin import Exchange, Seat, StandIn, guild_id, until
from tests.wire.standin.payloads import EVERYDAY

PLAYED = 20
HOME, NEIGHBOUR, ELSEWHERE = map(guild_id, range(3))
PLAYER = 1
SECONDS_BETWEEN_ROLLS = 0.02
LONE_ROLLS = 1000
NIGHT_EXPORTS = 15
# As long as Discord lets a reply take.
SECONDS_TO_ANSWER = 900


def seat(guild: int, number: int) -> Seat:
    return Seat(caller(guild, number).user_id, guild, EVERYDAY)


def megabytes(pid: int, which: str) -> float:
    return int(re.findall(rf"{which}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


def p99(delays: list[float]) -> float:
    return quantiles(delays, n=100, method="inclusive")[-1]


async def answered(exchange: Exchange) -> Exchange:
    await asyncio.wait_for(exchange.answer, SECONDS_TO_ANSWER)
    return exchange


async def files_of(exchange: Exchange) -> dict[str, bytes]:
    parts = re.search(r"Part 1 of (\d+)", (await answered(exchange)).replies[0].text)
    await until(lambda: len(exchange.replies) == (int(parts[1]) if parts else 1), SECONDS_TO_ANSWER)
    files = {name: content for reply in exchange.replies for name, content in reply.files.items()}
    assert files, exchange.replies[0].text
    return files


@dataclass
class Trial:
    discord: StandIn
    evenings: int
    lone: list[float] = field(default_factory=list)
    export: dict[str, bytes] = field(default_factory=dict)

    @asynccontextmanager
    async def fresh_bot(self) -> AsyncIterator[int]:
        bot = await self.discord.start()
        await asyncio.sleep(SECONDS_TO_SETTLE)
        await self.rolls(lambda sent: sent == 50)
        yield bot.pid
        await bot.stop()

    async def rolls(self, enough: Callable[[int], bool]) -> list[float]:
        """Another server's, sent on schedule whether or not the last was answered. Each delay is in milliseconds."""
        sent: list[Exchange] = []
        while not enough(len(sent)):
            # So many players that none reaches the limit on commands.
            sent.append(self.discord.slash(seat(NEIGHBOUR, len(sent) % 50), "roll", dice="2d6+3"))
            await asyncio.sleep(SECONDS_BETWEEN_ROLLS)
        assert not any([(await roll).private for roll in sent]), "a roll was refused"
        return [(roll.answered_at - roll.asked_at) * 1000 for roll in sent]

    async def measure(self, work: str, job: Callable[[], Awaitable[object]]) -> list[Figure]:
        print(f"{work}, {self.evenings} evenings…", file=sys.stderr)
        async with self.fresh_bot() as pid:
            before, start, task = megabytes(pid, "VmRSS"), time.perf_counter(), asyncio.ensure_future(job())
            delays = await self.rolls(lambda sent: sent > 1 and task.done())
            seconds, peak = time.perf_counter() - start, megabytes(pid, "VmHWM")
            await task
        work, lone, added = f"{work}, {self.evenings} evenings", p99(self.lone), peak - before
        waits = (
            f"longest {max(delays):.0f} ms, p99 {p99(delays):.0f}",
            f"p99 {lone:.1f} ms, longest {max(self.lone):.0f}",
        )
        return [
            Figure(
                f"{work}: memory",
                f"{peak:.0f} MB, {seconds:.0f} s",
                f"{before:.0f} MB",
                f"{added:+.0f} MB",
                "at most 50",
                added <= 50,
            ),
            Figure(
                f"{work}: another server",
                *waits,
                f"{max(delays) / lone:.1f} times",
                "at most 10",
                max(delays) <= 10 * lone,
            ),
        ]

    async def export_game(self) -> None:
        self.export = await files_of(self.discord.slash(seat(HOME, GM), "game export"))

    async def export_log(self) -> None:
        await files_of(self.discord.slash(seat(HOME, PLAYER), "log export"))

    async def import_game(self) -> None:
        gm, parts = seat(ELSEWHERE, GM), [self.discord.rest.keep_file(*file) for file in self.export.items()]
        await self.discord.slash(gm, "gm claim")
        for start in range(0, len(parts), 4):
            options = dict(zip(("file", "part2", "part3", "part4"), parts[start:], strict=False))
            exchange = await answered(self.discord.slash(gm, "game import", **options))
        assert "Imported" in exchange.replies[0].text, exchange.replies[0].text

    async def erase_player(self) -> None:
        player = seat(HOME, PLAYER)
        asked = await self.discord.press(player, await self.discord.slash(player, "privacy"), "Erase my data")
        erasure = await answered(self.discord.press(player, asked, "Erase everything"))
        assert "is erased" in erasure.replies[0].text
        with closing(sqlite3.connect(self.discord.db)) as db:
            assert not db.execute("SELECT 1 FROM log WHERE actor_id = ?", (player.user,)).fetchall()

    async def delete_game(self) -> None:
        gm = seat(ELSEWHERE, GM)
        deletion = await answered(self.discord.press(gm, await self.discord.slash(gm, "game delete"), "Delete"))
        assert "Deleted" in deletion.replies[0].text

    def is_whole(self) -> Figure:
        games = (long_game.contents(self.discord.db, guild) for guild in (HOME, ELSEWHERE))
        same = [ours == theirs for ours, theirs in zip_longest(*games)]
        file = f"{sum(map(len, self.export.values())) / 1e6:.0f} MB, {len(self.export)} to attach"
        work = f"Export, then import, {self.evenings} evenings"
        return Figure(work, file, f"{len(same):,} rows", f"{same.count(False)} differ", "none", all(same))

    async def run(self) -> list[Figure]:
        async with self.fresh_bot():
            self.lone = await self.rolls(lambda sent: sent == LONE_ROLLS)
        return [
            *await self.measure("`/game export`", self.export_game),
            *await self.measure("`/game import`", self.import_game),
            self.is_whole(),
            *await self.measure("`/log export`", self.export_log),
            *await self.measure("`/game delete`", self.delete_game),
            *await self.measure("Erasing a player", self.erase_player),
        ]


async def one_night(short: Trial, long: Trial) -> Figure:
    """The last night of each, which was the same play. The two bots take turns."""
    times: dict[int, list[float]] = {short.evenings: [], long.evenings: []}
    readers = count(100)
    async with short.fresh_bot(), long.fresh_bot():
        for trial in (short, long) * NIGHT_EXPORTS:
            export = trial.discord.slash(seat(HOME, next(readers)), "log export", night=trial.evenings)
            [text] = (await files_of(export)).values()
            assert text.count(b"\n## Night") == 1
            times[trial.evenings].append((export.answered_at - export.asked_at) * 1000)
    few, many = map(median, times.values())
    work = f"One night's export, {long.evenings} evenings beside {short.evenings}"
    return Figure(work, f"{many:.0f} ms", f"{few:.0f} ms", f"{many / few:.2f} times", "at most 1.5", many <= 1.5 * few)


async def main(sizes: list[int]) -> int:
    async with AsyncExitStack() as stack:
        folder, trials, figures = Path(stack.enter_context(TemporaryDirectory())), [], []
        await long_game.play(played := folder / "played.db", HOME, min(PLAYED, *sizes))
        for evenings in sizes:
            (folder / str(evenings)).mkdir()
            discord = await stack.enter_async_context(StandIn(folder / str(evenings), guilds=3))
            long_game.repeat(shutil.copy(played, discord.db), evenings)
            size = long_game.log_bytes_an_entry(discord.db)
            figures.append(
                Figure(
                    f"The log, {evenings} evenings",
                    "",
                    "",
                    f"{size:,.0f} bytes a command",
                    "at most 1,500",
                    size <= 1500,
                )
            )
            trials.append(Trial(discord, evenings))
        # The stand-in's own pauses would be counted against the bot.
        gc.disable()
        figures.append(await one_night(*trials))
        for trial in trials:
            figures += await trial.run()
    return report(*figures)


if __name__ == "__main__":
    sys.exit(asyncio.run(main([int(size) for size in sys.argv[1:]] or [80, 800])))
