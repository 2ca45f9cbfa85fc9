"""What powers, drugs and doctors are doing to someone right now."""

from pydantic import NonNegativeInt, PositiveInt

from pulpbot.core.state import Stored
from pulpbot.systems.crimefighters.figures.body import Effect


class Effects(Stored):
    # Secret: seconds until each wears off.
    left: dict[Effect, PositiveInt] = {}
    invisible: bool = False
    # Seconds of invisibility that the last hit point still pays for.
    invisibility_paid: NonNegativeInt = 0

    def __contains__(self, effect: Effect) -> bool:
        return effect in self.left

    @property
    def shadowed(self) -> bool:
        return "shadowed" in self

    @property
    def frightened(self) -> bool:
        return "frightened" in self

    @property
    def stimulated(self) -> bool:
        return "stimulated" in self

    def start(self, effect: Effect, seconds: int) -> None:
        """A second dose runs alongside the first, so the later end stands."""
        self.left[effect] = max(seconds, self.left.get(effect, 0))

    def end(self, effect: Effect) -> None:
        self.left.pop(effect, None)

    def drop_powers(self) -> None:
        self.invisible, self.invisibility_paid = False, 0
        self.end("shadowed")

    def run_down(self, seconds: int) -> list[Effect]:
        """Returns those that wore off."""
        ended = [effect for effect, left in self.left.items() if left <= seconds]
        self.left = {effect: left - seconds for effect, left in self.left.items() if left > seconds}
        self.invisibility_paid = max(0, self.invisibility_paid - seconds)
        return ended
