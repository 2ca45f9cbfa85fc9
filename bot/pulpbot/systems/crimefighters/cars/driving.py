"""One car at one moment: a corner, a stretch of traffic, a crash, or just what it can do."""

from pulpbot.game.messages import Card
from pulpbot.game.text import counted, dotted, lines
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.cars.accidents import crash, take_risk
from pulpbot.systems.crimefighters.cars.car import Car, board, feet_a_second
from pulpbot.systems.crimefighters.cars.tables import CARS, DriverSkill, RiskName, Weather
from pulpbot.systems.crimefighters.character import Character, CharacterAction


class DrivingAction(CharacterAction):
    vehicle: str
    speed: int
    weather: Weather = "clear"
    skill: DriverSkill | None = None
    passengers: str | None = None
    loss: int = 0
    modifier: int = 0

    def car(self, turn: Turn, driver: Character | None) -> Car:
        car = board(turn, self.vehicle, driver, self.passengers)
        car.mph, car.skill, car.loss = self.speed, self.skill, self.loss
        car.check_speed(turn, self.weather)
        return car


class TakeRisk(DrivingAction):
    risk: RiskName
    # In place of the usual safe speed.
    safe: int | None = None
    blocks: int = 1

    def resolve(self, turn: Turn) -> None:
        car = self.car(turn, self.able_actor(turn) if self.has_actor(turn) else None)
        risk = CARS.risks[self.risk]
        for block in range(1, self.blocks + 1):
            place = f"block {block} of {risk.place}" if self.blocks > 1 else risk.place
            here = risk.model_copy(update={"place": place, "safe": self.safe or risk.safe})
            if not take_risk(turn, car, here, self.weather, self.modifier):
                break


class CrashCar(DrivingAction):
    def resolve(self, turn: Turn) -> None:
        crash(turn, self.car(turn, self.actor_if_any(turn)), self.modifier)


class ShowHandling(DrivingAction):
    def resolve(self, turn: Turn) -> None:
        car = self.car(turn, self.actor_if_any(turn))
        handling = car.handling(turn.game, self.weather)
        mph = self.speed or handling.top

        def change(start: int, end: int) -> str:
            seconds = handling.seconds_to(start, end)
            return f"**{seconds:.3g} s** and {handling.run(start, end, seconds)[1]:,.0f} ft"

        text = lines(
            dotted(f"{car.driver_skill(turn.game).title()} driver", self.weather, counted(car.vehicle.seats, "seat")),
            f"Top speed **{handling.top} mph**, safe cornering **{handling.corner} mph**",
            f"{mph} mph is **{feet_a_second(mph):.0f} ft** a second",
            f"From rest to {mph}: {change(0, mph)}",
            f"Braking to a stop: {change(mph, 0)}",
        )
        turn.show(Card(title=car.make, text=text))
