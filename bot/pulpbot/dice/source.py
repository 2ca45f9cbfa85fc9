"""Where die faces come from. Rules are handed a source and never reach for randomness themselves."""

import random
from dataclasses import dataclass, field
from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One face, from 1 to `sides`."""


@dataclass
class FairDice:
    generator: random.Random = field(default_factory=random.SystemRandom)

    def roll(self, sides: int) -> int:
        return self.generator.randint(1, sides)


@dataclass
class RecordedDice:
    """Remembers each (sides, face) for the log."""

    source: Dice
    rolled: list[tuple[int, int]] = field(default_factory=list)

    def roll(self, sides: int) -> int:
        face = self.source.roll(sides)
        self.rolled.append((sides, face))
        return face


@dataclass(frozen=True)
class DiceCup:
    """Two streams, so that under a seed a secret roll never shifts the rolls that players see."""

    open: Dice = field(default_factory=FairDice)
    secret: Dice = field(default_factory=FairDice)
