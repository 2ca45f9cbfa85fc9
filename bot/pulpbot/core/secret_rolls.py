"""How a system, which cannot read the log, gets the GM's earlier secret rolls."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from pulpbot.core.action import GMAction
from pulpbot.core.turn import Turn


class EarlierRoll(NamedTuple):
    # The stored name of the action that made it.
    action: str
    told_gm: str


class ReviewsSecretRolls(GMAction):
    """The referee calls `review` in place of `resolve`."""

    # Stored names: the action to look back to, and those whose rolls are wanted.
    since: ClassVar[str]
    made_by: ClassVar[tuple[str, ...]]

    def review(self, turn: Turn, rolls: Sequence[EarlierRoll]) -> None:
        """`rolls` are the latest, as many as a menu holds, oldest first."""
        raise NotImplementedError
