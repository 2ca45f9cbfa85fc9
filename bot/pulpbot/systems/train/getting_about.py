"""Getting about the train: inside, up to the roof, along it, and off it the hard way."""

from typing import Literal

from pulpbot.core.chance import Chance
from pulpbot.core.turn import Turn
from pulpbot.systems.train import falls, footing
from pulpbot.systems.train.attempt import Attempt, Result, target
from pulpbot.systems.train.chain import RiderAction
from pulpbot.systems.train.riders import OwedRoll, Rider
from pulpbot.systems.train.scene import Conditions
from pulpbot.systems.train.tables import TRAIN, Aboard, Route

Move = Literal["half", "full", "double", "stand", "hold", "jolt"]

ROUTES: dict[Route, str] = {
    "ladder": "by ladder",
    "end": "up the car's end",
    "side": "out of a window",
    "hanging": "back from hanging on",
}


class BalanceInsideTrain(RiderAction):
    severe: bool = False
    exposed: bool = False

    def skips(self, owed: OwedRoll) -> bool:
        return True

    def play(self, attempt: Attempt) -> Result:
        open_air = self.conditions(attempt.turn.game) if self.exposed else None
        dc = Chance("severe lurch", TRAIN.inside.severe) if self.severe else Chance("lurch", TRAIN.inside.lurch)
        roll = attempt.roll("Balance", target("Balance", dc))
        short = dc.total - roll.total
        if short <= 0:
            return Result("**stays upright**.", place="inside")
        goes_down = short >= TRAIN.climbing.falls_by
        if goes_down and open_air:
            return falls.in_danger(open_air, "inside")
        outcome = "**falls prone**" if goes_down else "staggers, and **cannot move**"
        if roll.base == 1 and not open_air:
            attempt.taken = attempt.damage(TRAIN.inside.knock)
            outcome += f", taking **{attempt.taken}** damage from the fittings"
        # Standing up inside takes no check, so the speed does not matter.
        owes = OwedRoll(step="Stand up", conditions=Conditions(speed=0), place="inside") if goes_down else None
        return Result(f"{outcome}.", owes, "inside", keeps_posture=not goes_down)


class ClimbTrain(RiderAction):
    hands = 1
    waits_for = ("Reflex save", "Fall")

    # A ladder, unless they are hanging on.
    route: Route | None = None

    def skips(self, owed: OwedRoll) -> bool:
        return owed.step != "Climb back" or self.route not in (None, "hanging")

    def play(self, attempt: Attempt) -> Result:
        game = attempt.turn.game
        hanging = next((owed for owed in attempt.rider.owed(game, attempt.secret) if owed.step == "Climb back"), None)
        if hanging and not self.skips(hanging):
            return falls.climb_back(attempt, hanging.conditions.model_copy(update=self.typed_conditions), hanging.place)
        conditions, route = self.conditions(game), self.route or "ladder"
        if route == "hanging":
            return falls.climb_back(attempt, conditions, "roof")
        dc = conditions.outdoors(Chance(ROUTES[route], TRAIN.climbing.routes[route]))
        short = attempt.check("Climb", dc)
        if not short:
            return Result("**climbs onto the roof**.", place="roof")
        if short < TRAIN.climbing.falls_by:
            return Result("makes **no progress**.", place="inside")
        return falls.in_danger(conditions, "inside")


class CrossTrainRoof(RiderAction):
    legs = 1

    move: Move = "half"
    take_10: bool = False

    def skips(self, owed: OwedRoll) -> bool:
        return (self.move, owed.step) not in (("stand", "Stand up"), ("jolt", "Keep balance"))

    def play(self, attempt: Attempt) -> Result:
        conditions = self.conditions(attempt.turn.game)
        if self.take_10 and self.move == "jolt":
            attempt.turn.object("A jolt leaves no time to take 10. Leave out `take_10`.")
        attempt.take_ten = self.take_10
        if self.move == "stand":
            return footing.stand_up(attempt, conditions)
        if self.move == "jolt":
            for owed in attempt.rider.owed(attempt.turn.game, attempt.secret):
                if owed.step == "Keep balance":
                    attempt.turn.game.remove(owed)
            return footing.ride_out_jolt(attempt, conditions)
        return self._go(attempt, conditions)

    def _go(self, attempt: Attempt, conditions: Conditions) -> Result:
        crawling = conditions.roof_band.crawl_only
        hurry = TRAIN.roof.full_speed if self.move in ("full", "double") and not crawling else 0
        for moves_made in range(2 if self.move == "double" else 1):
            if slip := footing.lose_footing(attempt, conditions, ("full speed", hurry)):
                result = footing.slipped(slip, conditions)
                return result.after("makes one move, then") if moves_made else result
        if self.move == "hold":
            return Result("**holds steady**.", place="roof", keeps_posture=True)
        if crawling:
            twice = ", twice" * (self.move == "double")
            return Result(f"**crawls** along the roof at half speed{twice}.", place="roof")
        return Result(f"**moves** along the roof at {self.move} speed.", place="roof")


class FallFromTrain(RiderAction):
    """The save and the landing together."""

    waits_for = ()

    # The roof, unless a fall is already under way.
    place: Aboard | None = None
    save: bool = True

    def skips(self, owed: OwedRoll) -> bool:
        if self.speed is not None:
            return (owed.step, owed.conditions.speed, owed.place) != ("Reflex save", self.speed, self.place or "roof")
        return not owed.is_urgent or self.place not in (None, owed.place)

    def able_ones(self, turn: Turn, group: list[Rider]) -> list[Rider]:
        """Anyone can fall."""
        return group

    def _under_way(self, attempt: Attempt) -> OwedRoll | None:
        owed = attempt.rider.owed(attempt.turn.game, attempt.secret)
        return next((roll for roll in owed if not self.skips(roll)), None)

    def needs_to_be_aboard(self, attempt: Attempt) -> bool:
        return self._under_way(attempt) is None

    def play(self, attempt: Attempt) -> Result:
        owed = self._under_way(attempt)
        if owed and owed.drop:
            return falls.hit_the_roof(attempt, owed.drop)
        conditions = owed.conditions if owed else self.conditions(attempt.turn.game)
        place = owed.place if owed else self.place or "roof"
        may_save = self.save and not (owed and owed.step == "Fall")
        if may_save and (held := falls.catch_hold(attempt, conditions, place)).place != "off":
            return held
        return falls.hit_the_ground(attempt, conditions, place)
