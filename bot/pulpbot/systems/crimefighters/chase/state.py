"""Two cars and the gap between them, a step at a time."""

import math
from typing import Literal, TypeVar

from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.cars.accidents import safe_speed, take_risk
from pulpbot.systems.crimefighters.cars.car import DRIVES_DESPITE, Car, Outing
from pulpbot.systems.crimefighters.combat.aim import Given, Surroundings
from pulpbot.systems.crimefighters.figures.cars import CARS, Risk, Weather
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.refusal import Refusal

Road = Literal["straight", "corner", "traffic"]


class Racer(Car):
    """The standing orders of an NPC's car are the GM's secret."""

    # The speed it makes for. None is as fast as it goes.
    wanted: int | None = None
    # Slows to the safe speed for a corner or traffic.
    careful: bool = True

    @property
    def pace(self) -> str:
        if self.wanted is not None:
            return f"holding {self.wanted} mph" if self.wanted else "stopping"
        return "fast but careful" if self.careful else "flat out"

    def can_drive(self, game: Game) -> bool:
        driver = self.at_wheel(game)
        return self.runs and not (driver and driver.hindrance(game) not in ("", *DRIVES_DESPITE))


class Chase(Outing, Surroundings):
    quarry: Racer
    pursuer: Racer
    # In feet.
    gap: int = 300
    weather: Weather = "clear"
    # The traffic's safe speed, if not the usual.
    traffic: int | None = None
    step_seconds: int = 5
    steps: int = 0
    seconds: int = 0
    # The road of the last step.
    road: Road = "straight"

    @property
    def cars(self) -> tuple[Racer, Racer]:
        return self.quarry, self.pursuer

    def other_car(self, rider: Character | None) -> Racer:
        return self.pursuer if rider and self.car_of(rider) is self.quarry else self.quarry

    def conditions_between(self, attacker: Character | None, target: Character | None) -> Given:
        own, other = self.car_of(attacker) if attacker else None, self.other_car(attacker)
        if own is None or (target and self.car_of(target) is not other):
            return {}
        fog: Given = {"concealment": "fog"} if self.weather == "fog" else {}
        return {"feet": self.gap, "moving": own.mph > 0, "target_moving": other.mph > 0, **fog}

    def risk(self, road: Road) -> Risk | None:
        if road == "straight":
            return None
        risk = CARS.risks[road]
        return risk.model_copy(update={"safe": self.traffic}) if road == "traffic" and self.traffic else risk

    def _aim(self, game: Game, car: Racer, risk: Risk | None) -> float:
        """Nobody gathers speed into a hazard, beyond what is safe there."""
        if not car.can_drive(game):
            return 0
        handling = car.handling(game, self.weather)
        wanted = handling.top if car.wanted is None else min(car.wanted, handling.top)
        if risk is None:
            return wanted
        safe = safe_speed(risk, handling)
        return min(wanted, safe if car.careful else max(safe, car.mph))

    def step(self, turn: Turn, road: Road) -> int:
        """Returns the seconds it took: a step stretches until a careful driver has braked."""
        game, risk = turn.game, self.risk(road)
        plans = [(car, car.handling(game, self.weather), self._aim(game, car, risk)) for car in self.cars]
        braking = [handling.seconds_to(car.mph, aim) for car, handling, aim in plans if car.careful and aim < car.mph]
        seconds = max([self.step_seconds, *map(math.ceil, braking if risk else [])])
        covered = []
        for car, handling, aim in plans:
            car.mph, feet = handling.run(car.mph, aim, seconds)
            covered.append(feet)
        self.gap = max(0, round(self.gap + covered[0] - covered[1]))
        if not self.gap:
            self.pursuer.mph = min(self.pursuer.mph, self.quarry.mph)
        for car in self.cars:
            if risk and car.mph:
                take_risk(turn, car, risk, self.weather, chased=True)
        self.road = road
        self.steps += 1
        self.seconds += seconds
        return seconds


C = TypeVar("C", bound=Chase)


def running_chase(game: Game, cls: type[C]) -> C:
    if chases := game.all(cls):
        return chases[0]
    raise Refusal("No chase is running. Start one: `/drive chase quarry:sedan pursuer:speedster gap:100yd`.")
