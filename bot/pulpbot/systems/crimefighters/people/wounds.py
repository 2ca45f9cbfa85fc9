"""The two wound tracks, and what they add up to."""

from pulpbot.core.state import Stored
from pulpbot.dice import throw
from pulpbot.dice.source import Dice
from pulpbot.systems.crimefighters.figures.basics import COMBAT
from pulpbot.words.units import HOUR, MINUTE
from pulpbot.world.settings import Death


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
    # Makes tending the dead a change too. Otherwise `/undo` would pass over it, and so show that he was dead.
    times_tended: int = 0
    # Progress towards the next point of bleeding, healing and so on.
    banked: dict[str, int] = {}

    @property
    def total(self) -> int:
        return self.lethal + self.bruises

    @property
    def down(self) -> bool:
        return self.dead or self.incapacitated or self.out_for > 0

    def take(self, damage: int, lethal: bool, bleeds: bool = True) -> None:
        if lethal:
            self.lethal += damage
            self.bleeding |= bleeds and damage > 0
        else:
            self.bruises += damage

    def bank(self, process: str, progress: int, needs: int) -> bool:
        """Whether that makes a whole point."""
        points, over = divmod(self.banked.pop(process, 0) + progress, needs)
        self.banked = dict(sorted({**self.banked, process: over}.items())) if over else self.banked
        return points > 0

    def treat(self) -> None:
        self.bleeding = self.incapacitated = False
        self.banked.pop("bleeding", None)

    def heal(self, lethal: bool) -> None:
        """By one point."""
        if lethal:
            self.lethal -= 1
        else:
            self.bruises -= 1
        if lethal and not self.lethal:
            self._close()

    def _close(self) -> None:
        self.treat()
        self.limbs = []
        self.banked = {process: over for process, over in self.banked.items() if process not in ("strain", "lethal")}

    def correct(self, was: "Wounds", had: int, hit_points: int, death: Death, dice: Dice) -> None:
        """After a figure is set by hand. A death by poison, or a faint of the GM's making, is not its doing."""
        if was.lethal and not self.lethal:
            self._close()
        fatal = self.fatal(hit_points, death)
        was_fatal = was.fatal(had, death)
        if was_fatal and not fatal:
            self.dead = False
        if self.total < hit_points and was.total >= had:
            self.out_for = 0
        worse = hit_points - self.total < had - was.total
        if (worse and not self.dead) or fatal != was_fatal:
            self.reckon(hit_points, death, dice)

    def fatal(self, hit_points: int, death: Death) -> bool:
        return self.total > hit_points if death == "below-zero" else self.lethal >= hit_points

    def reckon(self, hit_points: int, death: Death, dice: Dice) -> None:
        """The book's three tests, in its order."""
        if self.fatal(hit_points, death):
            self.dead, self.bleeding = True, False
        else:
            self.knock_out(hit_points, dice)

    def knock_out(self, hit_points: int, dice: Dice) -> None:
        """If their wounds are enough."""
        if self.bruises >= hit_points:
            self.out_for = max(self.out_for, throw(COMBAT.knocked_out_minutes, dice).total * MINUTE)
        elif self.total >= hit_points:
            self.out_for = max(self.out_for, self.lethal * HOUR)
