"""How long one server's `/roll` waits while another exports, imports or erases a game with a long log."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.growth import fill, timed
from benchmarks.rig.report import Figure, report
from benchmarks.rig.tables import GM, caller, open_referee
from pulpbot.game.action import Action
from pulpbot.game.messages import Message
from pulpbot.referee.opening import Press
from pulpbot.referee.record.game_file import read_game
from pulpbot.referee.record.moving import AskToDeleteGame, ExportGame, ImportGame
from pulpbot.referee.record.privacy import EraseOwnData
from tests.wire.standin import guild_id

ENTRIES = 10_000
PLAYER = 1


async def main() -> int:
    figures = []

    async def measure(work: str, seat: int, request: Action | Press) -> Message:
        job, waits = asyncio.create_task(referee.run(caller(guild_id(0), seat), request)), []
        while not job.done():
            waits.append((await timed(referee, guild_id(1), "`/roll`"))[0])
        cells = f"{sum(waits):,.0f} ms", "3,000 ms", f"longest wait {max(waits):,.0f} ms", "under 3 s"
        figures.append(Figure(f"{work}, {ENTRIES:,} entries", *cells, max(waits) < 3000))
        return job.result().messages[0]

    with TemporaryDirectory() as folder:
        await fill(path := Path(folder, "pulpbot.db"), ENTRIES, servers=2)
        async with open_referee(path) as referee:
            [file] = (await measure("Exporting", GM, ExportGame())).files
            asked = await measure("Importing", GM, ImportGame(file=read_game(file.content())))
            await measure("Replacing", GM, Press(asked.controls[0].token))
            await measure("Erasing a player", PLAYER, EraseOwnData())
            [asked] = (await referee.run(caller(guild_id(0), GM), AskToDeleteGame())).messages
            await measure("Deleting what is left", GM, Press(asked.controls[0].token))
    return report(*figures)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
