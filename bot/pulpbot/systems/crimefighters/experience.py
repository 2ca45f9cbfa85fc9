"""A hero's experience points, and where they have been put."""

from pulpbot.game.dials import Dial, dial
from pulpbot.game.state import Stored


class Experience(Stored):
    unspent: int = 0

    @property
    def line(self) -> str:
        """For the sheet."""
        return f"**Experience:** {self.unspent}" * bool(self.unspent)

    def dials(self) -> list[Dial]:
        return [dial(self, "unspent", "experience", high=1_000_000, aliases=["xp"])]
