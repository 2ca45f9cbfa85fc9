"""A percentile chance that can show its working."""

from dataclasses import dataclass, replace
from typing import Self

from pulpbot.dice.source import Dice


@dataclass(frozen=True)
class Chance:
    source: str
    base: int
    modifiers: tuple[tuple[str, int], ...] = ()

    def plus(self, reason: str, amount: int, when: bool = True) -> Self:
        return replace(self, modifiers=(*self.modifiers, (reason, amount))) if when and amount else self

    @property
    def total(self) -> int:
        return self.base + sum(amount for _, amount in self.modifiers)

    @property
    def items(self) -> str:
        return ", ".join([f"{self.source} {self.base}", *(f"{reason} {amount:+}" for reason, amount in self.modifiers)])

    @property
    def working(self) -> str:
        return f"{self.items} = **{self.total}%**" if self.modifiers else f"{self.source} **{self.total}%**"

    def roll(self, dice: Dice) -> tuple[bool, str]:
        """Whether it comes up, and the working."""
        face = dice.roll(100)
        return face <= self.total, self.rolled(face)

    def rolled(self, *faces: int) -> str:
        return f"{self.working} · rolled {', '.join(map(str, faces))}"
