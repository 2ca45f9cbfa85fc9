"""One car at one moment: a corner, a stretch of traffic, a crash, or just what it can do."""

from pulpbot.core.messages import Card
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.cars.accidents import crash, take_risk
from pulpbot.systems.crimefighters.cars.car import Car, board, feet_a_second
from pulpbot.systems.crimefighters.cars.damage import apply_damage, damage_to
from pulpbot.systems.crimefighters.chase.state import Chase, Racer
from pulpbot.systems.crimefighters.figures.cars import CARS, DriverSkill, RiskName, Weather
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.systems.crimefighters.people.person import HINDRANCES
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, dotted, lines


class DrivingAction(CharacterAction):
    vehicle: str
    speed: int
    weather: Weather = "clear"
    skill: DriverSkill | None = None
    passengers: str | None = None
    # None is whatever earlier crashes left.
    loss: int | None = None
    modifier: int = 0

    def car(self, turn: Turn, driver: Character | None) -> tuple[Car, Racer | None]:
        """And the car of the chase that it is, if any."""
        car = board(turn, self.vehicle, driver, self.passengers)
        racer = _in_chase(turn, car, driver)
        if racer:
            car.driver, car.loss = racer.driver, racer.loss
            car.passengers = [seat for seat in dict.fromkeys(racer.passengers + car.passengers) if seat != car.driver]
        car.mph, car.skill = self.speed, self.skill or (racer.skill if racer else None)
        return car, racer

    def recall_damage(self, turn: Turn, car: Car, racer: Racer | None) -> None:
        if not racer and (record := damage_to(turn.game, car)):
            car.loss = record.car.loss


def _in_chase(turn: Turn, car: Car, named: Character | None) -> Racer | None:
    """With nobody named, the GM means the one of that make."""
    runs_it = turn.is_gm or not turn.has_gm
    for chase in turn.game.all(Chase):
        alike = [racer for racer in chase.cars if racer.make == car.make]
        found = [racer for racer in alike if (racer is chase.car_of(named) if named else runs_it)]
        if len(found) > 1:
            raise Refusal(f"The chase has two of the {car}. Name a driver as `who`, or set one with `/drive chase`.")
        if found and not runs_it and found[0].driver != car.driver:
            raise Refusal(f"{named} is a passenger in the chase's {car}. Leave that to its driver, or the GM.")
        return next(iter(found), None)
    return None


def _carry_over(car: Car, racer: Racer | None) -> None:
    if racer:
        racer.mph, racer.loss = car.mph, car.loss


class TakeRisk(DrivingAction):
    risk: RiskName
    # In place of the usual safe speed.
    safe: int | None = None
    blocks: int = 1

    def resolve(self, turn: Turn) -> None:
        car, racer = self.car(turn, self.actor_if_any(turn))
        if driver := car.at_wheel(turn.game):
            driver.need_able(turn, despite=("fled",))
        if racer and self.loss is not None:
            turn.leave_to_any_gm()
        apply_damage(turn, car, self.loss, "slowed")
        car.check_speed(turn, self.weather)
        risk = CARS.risks[self.risk]
        for block in range(1, self.blocks + 1):
            place = f"block {block} of {risk.place}" if self.blocks > 1 else risk.place
            here = risk.model_copy(update={"place": place, "safe": self.safe or risk.safe})
            if not take_risk(turn, car, here, self.weather, self.modifier):
                break
        _carry_over(car, racer)


class CrashCar(DrivingAction):
    def resolve(self, turn: Turn) -> None:
        car, racer = self.car(turn, self.actor_if_any(turn))
        if driver := car.at_wheel(turn.game):
            driver.need_able(
                turn, despite=tuple(why for why in HINDRANCES if why != "jailed") if turn.is_gm else ("fled",)
            )
        # It may have been hit by something faster than it can now go.
        car.model_copy(update={"loss": 0}).check_speed(turn, self.weather)
        self.recall_damage(turn, car, racer)
        crash(turn, car, self.modifier)
        _carry_over(car, racer)


class ShowHandling(DrivingAction):
    def resolve(self, turn: Turn) -> None:
        car, racer = self.car(turn, self.actor_if_any(turn))
        self.recall_damage(turn, car, racer)
        car.loss = car.loss if self.loss is None else self.loss
        if not car.runs:
            raise Refusal(f"{car.title(turn.game)} is wrecked, and will not run. For a sound one, add `slowed:0`.")
        car.check_speed(turn, self.weather)
        handling = car.handling(turn.game, self.weather)
        mph = self.speed or handling.top

        def change(start: int, end: int) -> str:
            seconds = handling.seconds_to(start, end)
            return f"**{seconds:.3g} s** and {handling.run(start, end, seconds)[1]:,.0f} ft"

        text = lines(
            dotted(f"{car.driver_skill(turn.game).title()} driver", self.weather, counted(car.vehicle.seats, "seat")),
            car.damage,
            f"Top speed **{handling.top} mph**, safe cornering **{handling.corner} mph**",
            f"{mph} mph is **{feet_a_second(mph):.0f} ft** a second",
            f"From rest to {mph}: {change(0, mph)}",
            f"Braking to a stop: {change(mph, 0)}",
        )
        turn.show(Card(title=car.make, text=text))
