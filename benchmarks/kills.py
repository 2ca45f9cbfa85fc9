"""SIGKILL under load, 100 times: nothing answered may be lost, and nothing half done."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rig.report import Figure, report
from tests.wire.killing import kill_repeatedly

KILLS = 100
# Most of a round is the bot starting, so two databases take their kills side by side.
DATABASES = 2


async def share_of_kills(seed: int):
    with TemporaryDirectory() as folder:
        return await kill_repeatedly(Path(folder), KILLS // DATABASES, seed)


async def main() -> int:
    answered, cut_short, found = zip(*await asyncio.gather(*map(share_of_kills, range(DATABASES))), strict=True)
    faults = [fault for share in found for fault in share]
    for fault in faults:
        print(fault)
    ours = f"{sum(answered):,} answered, {sum(cut_short):,} cut short"
    return report(Figure(f"{KILLS} kills under load", ours, "", f"{len(faults)} faults", "none", not faults))


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
