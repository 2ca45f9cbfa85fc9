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
        kept = channels.read_text(encoding="utf-8").splitlines() if channels.exists() else []
        for name, *seats in filter(None, map(str.split, kept)):
            if seats:
                server.make_private(name, seats)
            server.channel_id(name)
    try:
        yield
    finally:
        if (len(server.channel_names) > 1 or server.private_to) and db.exists():
            kept = [" ".join([name, *server.private_to.get(name, [])]) for name in server.channel_names.values()]
            channels.write_text("\n".join(kept), encoding="utf-8", errors="replace")
