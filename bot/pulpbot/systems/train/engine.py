"""Driving the train, signalling to its engineer, and parting its cars."""

from typing import Literal

from pulpbot.game.chance import Chance
from pulpbot.game.messages import TABLE
from pulpbot.game.text import counted, lines
from pulpbot.game.turn import Turn
from pulpbot.game.units import HOUR, MINUTE, show_seconds
from pulpbot.systems.train.attempt import Attempt, Result, Working
from pulpbot.systems.train.chain import RiderAction
from pulpbot.systems.train.scene import TrainAction
from pulpbot.systems.train.tables import TRAIN, Knack, Request

Task = Literal["throttle", "brakes", "independent-brake", "gauge", "stop", "whistle"]
Driver = Literal["skill", "intelligence", "engineer"]
Means = Literal["cord", "crew-signals", "red-lantern"]

FEET_IN_A_MILE = 5280
REQUESTS: dict[Request, str] = {
    "stop": "an emergency stop",
    "station": "a stop at the next station",
    "slow": "less speed",
}
_DONE: dict[Task, str] = {
    "throttle": "**works the throttle**",
    "brakes": "**applies the air brakes**",
    "independent-brake": "**applies the independent brake**",
    "gauge": "**reads the gauge**",
    "stop": "**stops the train**",
    "whistle": "**sounds the whistle**",
}


class DriveTrain(RiderAction):
    task: Task = "throttle"
    using: Driver = "skill"

    def play(self, attempt: Attempt) -> Result:
        if self.using == "engineer" or self.task == "whistle":
            return Result(f"{_DONE[self.task]}, with no check needed.")
        skill = "Intelligence" if self.using == "intelligence" else "Mechanical skill"
        controls = ["throttle", "brakes"] if self.task == "stop" else [self.task.replace("-", " ")]
        dc = TRAIN.engine.controls[self.using]
        for control in controls:
            if attempt.check(skill, Chance(control, dc)):
                half_done = "The throttle is closed. To finish: `/train drive task:brakes`." * (control != controls[0])
                return Result(f"**cannot work out** the {control}.", note=half_done)
        changes_speed = self.task != "gauge"
        return Result(f"{_DONE[self.task]}.", note="The GM sets the new speed with `/train scene`." * changes_speed)


class SignalTrain(RiderAction):
    means: Means = "cord"
    request: Request = "stop"
    knows: bool = False

    def play(self, attempt: Attempt) -> Result:
        if self.means == "red-lantern":
            return Result("waves a red lantern, which any engineer reads as **danger: stop**.")
        asks = f"signals for **{REQUESTS[self.request]}**"
        if self.means == "cord":
            if not self.knows and attempt.check("Intelligence", Chance("signal cord", TRAIN.engine.cord)):
                return Result("**does not know** the cord's code.")
            return Result(f"{asks}: {TRAIN.engine.pulls[self.request]} short pulls.")
        if not self.knows and attempt.check("Decipher Script", Chance("crew's signals", TRAIN.engine.crew_signals)):
            return Result("**cannot make out** the crew's signals.")
        return Result(f"{asks}, in the crew's own code.")


def _run_down(speed: int, cars: int) -> tuple[str, str]:
    """How loose cars come to rest, and the working."""
    shed = TRAIN.uncoupling.first_car_sheds + TRAIN.uncoupling.each_other_sheds * (cars - 1)
    seconds = round(speed * MINUTE / shed)
    feet = round(speed / 2 * seconds / HOUR * FEET_IN_A_MILE)
    time = show_seconds(seconds) if seconds % MINUTE else counted(seconds // MINUTE, "minute")
    outcome = f"{counted(cars, 'loose car')} will stop in **{time}**, {feet:,} ft down the line."
    return outcome, f"{speed} mph, losing {shed} mph a minute"


class UncoupleCars(RiderAction):
    using: Knack = "skill"
    cars: int = 1

    def play(self, attempt: Attempt) -> Result:
        speed = self.conditions(attempt.turn.game).speed
        dcs = TRAIN.uncoupling.moving if speed else TRAIN.uncoupling.standing
        skill = "Intelligence" if self.using == "intelligence" else "Mechanical skill"
        if attempt.check(skill, Chance("under way" if speed else "standing", dcs[self.using])):
            return Result("**cannot shift** the coupling.")
        if not speed:
            return Result("**uncouples** it.")
        outcome, working = _run_down(speed, self.cars)
        attempt.workings.append(Working(working))
        return Result(f"**uncouples** it. {outcome}")


class CoastCars(TrainAction):
    cars: int = 1

    def resolve(self, turn: Turn) -> None:
        speed = self.conditions(turn.game).speed
        turn.tell(TABLE, lines(*_run_down(speed, self.cars)) if speed else "The cars are already standing still.")
