"""How well /rules answers, autocomplete's CPU time, and the memory that both take. Exits with 1 if a target is missed.

Name files of questions to score only those and see each miss: `python -m benchmarks.rules FILE...`.
"""

import gc
import statistics
import sys
import time
from pathlib import Path

import psutil

from benchmarks.rig.report import Figure, report
from pulpbot.core.state import Game, Header
from pulpbot.core.turn import Asker, Caller
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.table.rules.lookup import suggest_topics
from tests.questions.scoring import SETS, Verdict, judge, questions

MOST_MILLISECONDS = 5
MOST_MEGABYTES = 10
RUNS = 3
SHEETS = 20


def score(path: Path, show_misses: bool) -> None:
    verdicts = [judge(*row) for row in questions(path)]
    answerable = [each for each in verdicts if each.has_answer]
    others = [each for each in verdicts if not each.has_answer]
    if show_misses:
        for each in verdicts:
            if not each.is_right:
                _show(each)
    print(
        f"{path.name}: of {len(answerable)} with an answer, {sum(each.is_right for each in answerable)} right in the "
        f"lead, {sum(each.is_in_reply for each in answerable)} in the whole reply, "
        f"{sum(each.is_wrong for each in answerable)} led with something else, "
        f"{sum(not each.reply.is_answer and not each.is_right for each in answerable)} declined; "
        f"of {len(others)} with none, {sum(each.is_right for each in others)} told so"
    )


def _show(verdict: Verdict) -> None:
    kind = "BELOW THE LEAD" if verdict.is_in_reply else "WRONG" if verdict.is_wrong else "DECLINED"
    print(f"{kind} [{verdict.system}] {verdict.typed}\n  wanted: {verdict.fact}\n  {verdict.reply.title}: ", end="")
    print(verdict.reply.lead.replace("\n", "\n    "))


def milliseconds(typed: str, stored: dict[tuple[str, int], str]) -> float:
    """One keystroke, from a game as the database hands it over."""
    start = time.process_time()
    suggest_topics(Asker(Game(1, Header(), stored), Caller(user_id=1)), typed, {})
    return (time.process_time() - start) * 1000


def megabytes() -> float:
    gc.collect()
    return psutil.Process().memory_info().rss / 2**20


def main(paths: list[str]) -> int:
    for path in paths:
        score(Path(path), show_misses=True)
    if paths:
        return 0
    sheets = [Investigator(id=number, name=f"Gem {number}", owner=number) for number in range(1, SHEETS + 1)]
    games = [{}, {(sheet.kind, sheet.id): sheet.model_dump_json() for sheet in sheets}]
    asked = questions(SETS[0])
    keystrokes = sorted({typed[:length] for _, typed, _ in asked for length in range(len(typed) + 1)})
    before = megabytes()
    print(f"first use, which builds the index: {milliseconds('a', {}):.0f} ms")
    for row in asked:
        judge(*row)
    times = [min(milliseconds(typed, game) for _ in range(RUNS)) for typed in keystrokes for game in games]
    grown, slowest = megabytes() - before, max(times)
    for each in SETS:
        score(each, show_misses=False)
    return report(
        Figure(
            f"Autocomplete, {len(times):,} keystrokes",
            f"median {statistics.median(times):.1f} ms",
            "",
            f"slowest {slowest:.1f} ms",
            f"under {MOST_MILLISECONDS} ms",
            slowest < MOST_MILLISECONDS,
        ),
        Figure("Memory", "", "", f"+{grown:.1f} MB", f"under {MOST_MEGABYTES} MB", grown < MOST_MEGABYTES),
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
