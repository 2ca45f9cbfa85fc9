"""The options of `/drive chase`."""

from typing import Annotated

from pulpbot.core.action import Action
from pulpbot.core.options import WORDS, Takes, from_names
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.cars.car import SAFE_SPEED, SPEED
from pulpbot.systems.crimefighters.chase.running import Entrant, SetChase
from pulpbot.systems.crimefighters.figures.cars import VEHICLE_NAMES, DriverSkill, Weather
from pulpbot.world.options import SEVERAL

_Vehicle = Annotated[str | None, from_names(VEHICLE_NAMES)]
_Speed = Annotated[int | None, SPEED, "In mph; it starts from rest"]
_Skill = Annotated[DriverSkill | None, "In place of what the driver's sheet says"]
_Slowed = Annotated[int | None, Takes(0, 100), "The percent of its speeds lost to damage; at 100 it will not run"]


class DriveChase(Action):
    """`SetChase` as it is typed, with the two cars' options side by side."""

    quarry: Annotated[_Vehicle, "The vehicle ahead"] = None
    pursuer: Annotated[_Vehicle, "The vehicle behind"] = None
    gap: Annotated[str | None, WORDS, "In feet, or write 100yd; it starts at 300 ft"] = None
    quarry_crew: Annotated[str | None, SEVERAL, "Who is in the vehicle ahead, driver first"] = None
    pursuer_crew: Annotated[str | None, SEVERAL, "Who is in the vehicle behind, driver first"] = None
    quarry_speed: _Speed = None
    pursuer_speed: _Speed = None
    weather: Annotated[Weather | None, "It starts clear"] = None
    traffic: Annotated[int | None, SAFE_SPEED, "The safe speed in traffic, 20 to 50; it starts at 35"] = None
    step: Annotated[int | None, Takes(1, 60), "Seconds to a step; it starts at 5"] = None
    quarry_skill: _Skill = None
    pursuer_skill: _Skill = None
    quarry_slowed: _Slowed = None
    pursuer_slowed: _Slowed = None

    def resolve(self, turn: Turn) -> None:
        chase = SetChase(quarry=self._entrant("quarry"), pursuer=self._entrant("pursuer"), step_seconds=self.step)
        chase.but(gap=self.gap, weather=self.weather, traffic=self.traffic).resolve(turn)

    def _entrant(self, role: str) -> Entrant:
        crew, speed, skill, loss = (getattr(self, f"{role}_{part}") for part in ("crew", "speed", "skill", "slowed"))
        return Entrant(vehicle=getattr(self, role), crew=crew, speed=speed, skill=skill, loss=loss)
