"""A database kept between runs outlives the simulated Discord, which must be made to match it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pulpbot.practice.simulated import SimulatedDiscord


@contextmanager
def same_server_as_before(server: SimulatedDiscord, db: Path) -> Iterator[None]:
    # A kept game may post to a channel before this run's script has named it.
    channels = Path(f"{db}.channels")
    if db.exists():
        server.skip_to_today()
        for name in channels.read_text(encoding="utf-8").split() if channels.exists() else []:
            server.channel_id(name)
    try:
        yield
    finally:
        if len(server.channel_names) > 1 and db.exists():
            channels.write_text("\n".join(server.channel_names.values()), encoding="utf-8", errors="replace")
