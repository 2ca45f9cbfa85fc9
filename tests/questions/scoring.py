"""Judging /rules on a file of questions. Columns: system, question, and a regex for the right fact, or NONE."""

import re
from pathlib import Path
from typing import NamedTuple

from pulpbot.core.state import Game, Header
from pulpbot.core.turn import Asker, Caller
from pulpbot.systems.catalog import SYSTEMS
from pulpbot.table.rules.lookup import Reply, reply_to
from pulpbot.table.rules.search import Rulebook

SETS = sorted(Path(__file__).parent.glob("*.tsv"))
BOOKS = {system.id: Rulebook(system) for system in SYSTEMS}


class Verdict(NamedTuple):
    system: str
    typed: str
    fact: str
    reply: Reply

    @property
    def has_answer(self) -> bool:
        return self.fact != "NONE"

    @property
    def is_right(self) -> bool:
        """Judged on the title and the lead alone."""
        return self._states(self.reply.lead) if self.has_answer else not self.reply.is_answer

    @property
    def is_in_reply(self) -> bool:
        return self.has_answer and (self.is_right or self._states(self.reply.card().text))

    @property
    def is_wrong(self) -> bool:
        return self.reply.is_answer and not self.is_right

    def _states(self, text: str) -> bool:
        """A reply with no title only repeats the question."""
        plain = re.sub(r"[*`]", "", " ".join([self.reply.title, *text.split()]))
        return bool(self.reply.title and re.search(self.fact, plain, re.IGNORECASE))


def questions(path: Path) -> list[list[str]]:
    rows = path.read_text(encoding="utf-8-sig").splitlines()
    return [row.split("\t") for row in rows if row.strip() and not row.startswith("#")]


def judge(system: str, typed: str, fact: str) -> Verdict:
    asker = Asker(Game(1, Header(), {}), Caller(user_id=1))
    return Verdict(system, typed, fact, reply_to(asker, BOOKS[system], typed))
