from typing import Any, Literal

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.cars.driving import CrashCar, ShowHandling, TakeRisk
from pulpbot.systems.crimefighters.chase.gunplay import ShootInChase
from pulpbot.systems.crimefighters.chase.running import Entrant, SetChase
from pulpbot.systems.crimefighters.figures.basics import Cover
from pulpbot.systems.crimefighters.figures.cars import VEHICLE_NAMES, DriverSkill, Weather
from pulpbot_cogs.crimefighters.weapon_options import Gun
from pulpbot_cogs.options import Anyone, Modifier, Several, Who, Words, play_as_typed, usual_options


def _vehicles(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [vehicle.name for vehicle in VEHICLE_NAMES.nearest(typed)]


Make = Transform[str, Suggest(_vehicles)]
Speed = Range[int, 0, 300]
Slowed = Range[int, 0, 90]
Loss = Range[int, 0, 100]
SafeSpeed = Range[int, 5, 100]


@usual_options(
    vehicle="Sedan, speedster, limousine, motorcycle, panel truck or pickup truck",
    speed="In mph",
    weather="Clear if left out",
    who="The driver; yours if left out",
    skill="How good the driver is; by their sheet if left out",
    passengers="Who else is hurt in a crash",
    slowed="The percent of its speeds lost to damage, if not as it was left; 0 for another vehicle",
    modifier="Anything that shifts the chance of an accident",
)
class Driving(GroupCog, name="drive", description="Corners, traffic, crashes and car chases"):
    @app_commands.command()
    async def corner(
        self,
        interaction: Interaction,
        vehicle: Make,
        speed: Speed,
        weather: Weather = "clear",
        who: Who | None = None,
        skill: DriverSkill | None = None,
        passengers: Several | None = None,
        slowed: Slowed | None = None,
        modifier: Modifier = 0,
    ) -> None:
        """Take a sharp corner, and crash if it goes wrong."""
        action = TakeRisk(risk="corner", vehicle=vehicle, speed=speed, weather=weather, who=who, skill=skill)
        await play(interaction, action.but(passengers=passengers, loss=slowed, modifier=modifier))

    @app_commands.command()
    async def traffic(
        self,
        interaction: Interaction,
        vehicle: Make,
        speed: Speed,
        safe: SafeSpeed | None = None,
        blocks: Range[int, 1, 10] = 1,
        weather: Weather = "clear",
        who: Who | None = None,
        passengers: Several | None = None,
        modifier: Modifier = 0,
        slowed: Slowed | None = None,
    ) -> None:
        """Weave through traffic, with a roll for each block.

        Args:
            safe: The safe speed, from 20 in heavy traffic to 50 in light; 35 if left out
            blocks: How many blocks; 1 if left out
        """
        action = TakeRisk(risk="traffic", vehicle=vehicle, speed=speed, safe=safe, blocks=blocks, weather=weather)
        await play(interaction, action.but(who=who, passengers=passengers, loss=slowed, modifier=modifier))

    @app_commands.command()
    async def hazard(
        self,
        interaction: Interaction,
        kind: Literal["wet-street", "wet-corner", "swerve"],
        vehicle: Make,
        speed: Speed,
        weather: Weather = "clear",
        who: Who | None = None,
        skill: DriverSkill | None = None,
        passengers: Several | None = None,
        slowed: Slowed | None = None,
        modifier: Modifier = 0,
    ) -> None:
        """Cross a flooded street, or swerve round someone in the road.

        Args:
            kind: What is ahead
        """
        action = TakeRisk(risk=kind, vehicle=vehicle, speed=speed, weather=weather, who=who, skill=skill)
        await play(interaction, action.but(passengers=passengers, loss=slowed, modifier=modifier))

    @app_commands.command()
    async def crash(
        self,
        interaction: Interaction,
        vehicle: Make,
        speed: Speed,
        who: Who | None = None,
        passengers: Several | None = None,
        modifier: Modifier = 0,
    ) -> None:
        """Roll the damage to a vehicle and everyone in it.

        Args:
            modifier: Added to the damage roll
        """
        await play_as_typed(interaction, CrashCar)

    @app_commands.command()
    async def handling(
        self,
        interaction: Interaction,
        vehicle: Make,
        speed: Speed | None = None,
        weather: Weather = "clear",
        who: Who | None = None,
        skill: DriverSkill | None = None,
        slowed: Slowed | None = None,
    ) -> None:
        """See a vehicle's top speed and cornering, and how soon it speeds up and stops.

        Args:
            speed: The mph to reach and to stop from; its top speed if left out
        """
        action = ShowHandling(vehicle=vehicle, speed=speed or 0, weather=weather, who=who, skill=skill, loss=slowed)
        await play(interaction, action)

    @app_commands.command()
    async def chase(
        self,
        interaction: Interaction,
        quarry: Make | None = None,
        pursuer: Make | None = None,
        gap: Words | None = None,
        quarry_crew: Several | None = None,
        pursuer_crew: Several | None = None,
        quarry_speed: Speed | None = None,
        pursuer_speed: Speed | None = None,
        weather: Weather | None = None,
        traffic: SafeSpeed | None = None,
        step: Range[int, 1, 60] | None = None,
        quarry_skill: DriverSkill | None = None,
        pursuer_skill: DriverSkill | None = None,
        quarry_slowed: Loss | None = None,
        pursuer_slowed: Loss | None = None,
    ) -> None:
        """GM: start a chase by naming two vehicles, or change the one that is running.

        Args:
            quarry: The vehicle ahead
            pursuer: The vehicle behind
            gap: In feet, or write 100yd; it starts at 300 ft
            quarry_crew: Who is in the vehicle ahead, driver first
            pursuer_crew: Who is in the vehicle behind, driver first
            quarry_speed: In mph; it starts from rest
            pursuer_speed: In mph; it starts from rest
            weather: It starts clear
            traffic: The safe speed in traffic, 20 to 50; it starts at 35
            step: Seconds to a step; it starts at 5
            quarry_skill: In place of what the driver's sheet says
            pursuer_skill: In place of what the driver's sheet says
            quarry_slowed: The percent of its speeds lost to damage; at 100 it will not run
            pursuer_slowed: The percent of its speeds lost to damage; at 100 it will not run
        """
        ahead = Entrant(vehicle=quarry, crew=quarry_crew, speed=quarry_speed, skill=quarry_skill, loss=quarry_slowed)
        behind = Entrant(
            vehicle=pursuer, crew=pursuer_crew, speed=pursuer_speed, skill=pursuer_skill, loss=pursuer_slowed
        )
        action = SetChase(quarry=ahead, pursuer=behind, gap=gap, weather=weather, traffic=traffic, step_seconds=step)
        await play(interaction, action)

    @app_commands.command()
    async def shoot(
        self,
        interaction: Interaction,
        target: Anyone | None = None,
        weapon: Gun | None = None,
        shots: Range[int, 1, 100] = 1,
        cover: Cover | None = None,
        modifier: Modifier | None = None,
        who: Who | None = None,
    ) -> None:
        """Fire at the other vehicle of a chase, with the range and movement filled in.

        Args:
            target: Who takes the wounds
            weapon: Your last gun if left out
            shots: Successive shots, each 10 harder than the last
            cover: How much of the target the bodywork hides, in percent
            modifier: Anything else that shifts the chance
            who: The shooter; yours if left out
        """
        await play_as_typed(interaction, ShootInChase)
