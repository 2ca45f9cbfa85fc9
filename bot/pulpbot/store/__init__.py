"""Games and their logs in SQLite."""

from pulpbot.store.copies import backup

__all__ = ["backup"]
