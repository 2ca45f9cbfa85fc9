"""The words of /rules entries, for replies that say what a skill or a contact is good for."""

from pulpbot.game.rulebook import Entry
from pulpbot.game.tables import Data, load


class _Entries(Data):
    entry: tuple[Entry, ...]


def summaries(file: str) -> dict[str, str]:
    """By lower-case title."""
    entries = load(_Entries, f"crimefighters/rules/{file}.toml").entry
    return {entry.title.lower(): entry.text.strip() for entry in entries}
