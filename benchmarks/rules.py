"""How well /rules answers questions, and autocomplete's CPU time. Exits with status 1 if a target is missed."""

import platform
import statistics
import sys
import time
from pathlib import Path

from pulpbot.game.state import Game, Header
from pulpbot.game.turn import Asker, Caller
from pulpbot.systems.catalog import SYSTEMS, TOPICS
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.lookup import MOST_OFFERED, Rulebook
from pulpbot_cogs.rules import suggest_topics

QUESTIONS = Path(__file__).parent.parent / "tests" / "questions"
BOOKS = {system.id: Rulebook(system) for system in SYSTEMS}
MOST_MILLISECONDS = 5
RUNS = 5
SHEETS = 20


def questions(name: str) -> list[list[str]]:
    rows = (QUESTIONS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [row.split(" | ") for row in rows if not row.startswith("#")]


def score(name: str) -> None:
    first = stated = wrong = offered = 0
    for system, typed, title in questions(name):
        found = BOOKS[system].find(typed)
        titles = [topic.entry.title for topic in found.nearest[:MOST_OFFERED]]
        first += titles[:1] == [title]
        stated += bool(found.answer) and titles[0] == title
        wrong += bool(found.answer) and titles[0] != title
        offered += not found.answer and title in titles
    print(
        f"{name}: {first} of {len(questions(name))} right first; "
        f"{stated} stated, {offered} on a button, {wrong} answered with a wrong entry"
    )


def milliseconds(typed: str, stored: dict[tuple[str, int], str]) -> float:
    """One keystroke, from a game as the database hands it over."""
    start = time.process_time()
    suggest_topics(Asker(Game(1, Header(), stored), Caller(user_id=1)), typed, {})
    return (time.process_time() - start) * 1000


def main() -> int:
    sheets = [Investigator(id=number, name=f"Gem {number}", owner=number) for number in range(1, SHEETS + 1)]
    stored = {(sheet.kind, sheet.id): sheet.model_dump_json() for sheet in sheets}
    print(f"Python {platform.python_version()} on {platform.machine()}, {len(TOPICS)} entries")
    print(f"first use, which builds the index: {milliseconds('a', stored):.0f} ms")

    score("tuned")
    score("held_out")
    unanswered = questions("unanswered")
    wrong = sum(bool(BOOKS[system].find(typed).answer) for system, typed in unanswered)
    print(f"unanswered: {wrong} of {len(unanswered)} answered with a wrong entry")

    keystrokes = sorted({typed[:length] for _, typed, _ in questions("tuned") for length in range(len(typed) + 1)})
    times = [min(milliseconds(typed, stored) for _ in range(RUNS)) for typed in keystrokes]
    print(f"{len(times)} keystrokes: median {statistics.median(times):.2f} ms, slowest {max(times):.2f} ms")
    return int(max(times) >= MOST_MILLISECONDS)


if __name__ == "__main__":
    sys.exit(main())
