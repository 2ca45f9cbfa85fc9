"""One link of an order as it is being read. Each word must be taken for something, or the order is asked about."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.fight.orders.phrasing import Clause, Wording
from pulpbot.systems.crimefighters.fight.orders.terrain import Terrain, terrain_of
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.fight.steps import Step
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import quoted

EXAMPLE = "Write it like `draw, fire 2 at thug 1`, or give anything else a time: `tip the table 3s`."


class Improvised(Exception):
    """The verb is a known one, but not in its known sense: `draw the curtains`."""


class Unclear(Refusal):
    """`readings` has the order reworded for each thing that it could mean, under a button's label."""

    def __init__(self, question: str, readings: Mapping[str, str]) -> None:
        super().__init__(question)
        self.readings = readings


@dataclass
class Phrase:
    turn: Turn
    fight: Fight
    character: Character
    wording: Wording
    clause: Clause
    earlier: list[Step]
    following: list[Clause]
    # What follows the verb and has not been taken yet.
    rest: str

    @property
    def seconds(self) -> int | None:
        return self.clause.seconds

    @cached_property
    def terrain(self) -> Terrain | None:
        return terrain_of(self.turn.game, self.fight, self.character, self.earlier)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Whole words only."""
        if match := re.search(rf"(?i)(?<!\S)(?:{pattern})(?!\S)", self.rest):
            self.rest = " ".join(f"{self.rest[: match.start()]} {self.rest[match.end() :]}".split())
        return match

    def take_text(self, pattern: str) -> str:
        """What the pattern's one group holds, with its names spelt out."""
        match = self.take(pattern)
        return self.wording.plain(match[1]) if match else ""

    def take_rest(self) -> str:
        return self.take_text("(.+)")

    def stuck(self, typed: str = "") -> Refusal:
        return Refusal(f"I got stuck on {quoted(typed or self.take_rest())}. {EXAMPLE}")

    def ask(self, question: str, typed: str, meanings: Mapping[str, str]) -> Unclear:
        """Each meaning takes the place of `typed` in this link."""
        link = self.wording.plain(self.clause.typed)
        found = re.search(rf"(?i)(?<!\w){re.escape(typed)}(?!\w)", link)
        swaps = {label: link[: found.start()] + new + link[found.end() :] for label, new in meanings.items() if found}
        return Unclear(question, swaps)
