"""A hero's experience points, and where they have been put."""

from typing import Literal, get_args

from pulpbot.core.state import Stored
from pulpbot.words.text import dotted
from pulpbot.world.settables import Settable, settable

Technology = Literal["neither", "technological", "anti-technological"]

MOST_POINTS = 1_000_000


class Experience(Stored):
    unspent: int = 0
    invested: int = 0
    # Put towards a mysterious power.
    studied: int = 0
    # Losses that found nothing to take. The next points earned pay them off.
    debt: int = 0
    # A villain lives on negative points, so for one every figure above counts those.
    villain: bool = False
    technology: Technology = "neither"

    def earn(self, points: int) -> None:
        """Positive for good deeds and negative for wicked ones, whoever did them."""
        gain = -points if self.villain else points
        balance = self.unspent - self.debt + gain
        self.unspent, owed = max(balance, 0), max(-balance, 0)
        if gain < 0:
            from_invested = min(owed, self.invested)
            from_studied = min(owed - from_invested, self.studied)
            self.invested -= from_invested
            self.studied -= from_studied
            owed -= from_invested + from_studied
        self.debt = owed

    def turn_villain(self) -> None:
        self.villain, self.unspent, self.debt = True, self.debt, self.unspent

    @property
    def holdings(self) -> str:
        put_away = {"invested": self.invested, "in study": self.studied, "owed": self.debt}
        return dotted(f"{self.unspent:,} unspent", *(f"{points:,} {use}" for use, points in put_away.items() if points))

    @property
    def line(self) -> str:
        """For the sheet."""
        if self == Experience():
            return ""
        leanings = "villain" * self.villain, self.technology * (self.technology != "neither")
        return f"**Experience:** {dotted(self.holdings, *leanings)}"

    def settables(self) -> list[Settable]:
        return [
            settable(self, "unspent", "experience", high=MOST_POINTS, aliases=["xp"]),
            # The first investment is made with `/xp invest`, which also starts the monthly income.
            *([settable(self, "invested", high=MOST_POINTS)] if self.invested else []),
            settable(self, "studied", high=MOST_POINTS, aliases=["study"]),
            settable(self, "debt", high=MOST_POINTS, aliases=["owed"]),
            settable(self, "villain"),
            settable(self, "technology", choices=get_args(Technology)),
        ]
