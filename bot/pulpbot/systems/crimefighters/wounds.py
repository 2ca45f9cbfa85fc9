"""The two wound tracks, and what they add up to."""

from pulpbot.dice import throw
from pulpbot.dice.source import Dice
from pulpbot.game.settings import Death
from pulpbot.game.state import Stored
from pulpbot.game.units import HOUR, MINUTE
from pulpbot.systems.crimefighters.tables import COMBAT


class Wounds(Stored):
    # From bullets, blades and blasts.
    lethal: int = 0
    # From fists and clubs: the book's hand-to-hand wounds.
    bruises: int = 0
    limbs: list[str] = []
    bleeding: bool = False
    incapacitated: bool = False
    # Seconds until they come round.
    out_for: int = 0
    dead: bool = False

    @property
    def total(self) -> int:
        return self.lethal + self.bruises

    @property
    def down(self) -> bool:
        return self.dead or self.incapacitated or self.out_for > 0

    def take(self, damage: int, lethal: bool) -> None:
        if lethal:
            self.lethal += damage
            self.bleeding |= damage > 0
        else:
            self.bruises += damage

    def forget_effects(self) -> None:
        """Before reckoning afresh from corrected numbers."""
        self.dead, self.out_for = False, 0
        if not self.lethal:
            self.limbs, self.bleeding, self.incapacitated = [], False, False

    def fatal(self, hit_points: int, death: Death) -> bool:
        return self.total > hit_points if death == "below-zero" else self.lethal >= hit_points

    def reckon(self, hit_points: int, death: Death, dice: Dice) -> None:
        """The book's three tests, in its order."""
        if self.fatal(hit_points, death):
            self.dead, self.bleeding = True, False
        elif self.bruises >= hit_points:
            self.out_for = max(self.out_for, throw(COMBAT.knocked_out_minutes, dice).total * MINUTE)
        elif self.total >= hit_points:
            self.out_for = max(self.out_for, self.lethal * HOUR)
