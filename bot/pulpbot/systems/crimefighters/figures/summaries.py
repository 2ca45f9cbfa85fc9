"""The words of /rules entries, for replies that say what a skill or a contact is good for."""

from functools import cache

from pulpbot.core.data_files import load_rows
from pulpbot.core.rulebook import Entry


@cache
def _summaries(file: str) -> dict[str, str]:
    """By lower-case title."""
    entries = load_rows(Entry, f"crimefighters/rules/{file}.toml")
    return {entry.title.lower(): entry.text.strip() for entry in entries}


def skill_summary(skill: str) -> str:
    return _summaries("skills")[f"{skill.lower()} skill"]


def career_summary(career: str) -> str:
    return _summaries("contacts")[career.lower()]
