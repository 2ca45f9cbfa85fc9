from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.systems.crimefighters.figures.movement import Light
from pulpbot.systems.crimefighters.movement.body import Pace
from pulpbot.systems.crimefighters.movement.falls import Fall
from pulpbot.systems.crimefighters.movement.moves import Carry, Leap, Run, See, Spring
from pulpbot_cogs.options import Modifier, Name, Score, Who, play_as_typed, usual_options

Pounds = Range[int, 0, 10_000]
Legs = Range[int, 0, 2]


@usual_options(
    who="Yours if left out",
    physical_power="In place of the sheet's, or if there is none",
    agility="In place of the sheet's, or if there is none",
    load="Pounds carried, in place of the sheet's",
    wounded_legs="How many, in place of the sheet's",
)
class Movement(GroupCog, name="move", description="Running, jumping, carrying, falling and seeing"):
    @app_commands.command()
    async def run(
        self,
        interaction: Interaction,
        time: Name | None = None,
        distance: Name | None = None,
        pace: Pace | None = None,
        from_rest: bool = True,
        who: Who | None = None,
        physical_power: Score | None = None,
        load: Pounds | None = None,
        wounded_legs: Legs | None = None,
    ) -> None:
        """See how fast someone runs, how far in a time, or how long a distance takes.

        Args:
            time: As in 5s or 2 min
            distance: In feet, or as 40yd
            pace: The fastest that can be kept up, if left out
            from_rest: False if already at full speed
        """
        await play_as_typed(interaction, Run)

    @app_commands.command()
    async def leap(
        self,
        interaction: Interaction,
        height: Name | None = None,
        who: Who | None = None,
        physical_power: Score | None = None,
        agility: Score | None = None,
        load: Pounds | None = None,
        wounded_legs: Legs | None = None,
    ) -> None:
        """See how high someone can jump.

        Args:
            height: A height to clear, in feet
        """
        await play_as_typed(interaction, Leap)

    @app_commands.command()
    async def spring(
        self,
        interaction: Interaction,
        distance: Name | None = None,
        running: bool = False,
        who: Who | None = None,
        physical_power: Score | None = None,
        agility: Score | None = None,
        load: Pounds | None = None,
        wounded_legs: Legs | None = None,
    ) -> None:
        """See how wide a gap someone can jump.

        Args:
            distance: A gap to clear, in feet, or as 4yd
            running: With a running start
        """
        await play_as_typed(interaction, Spring)

    @app_commands.command()
    async def load(
        self,
        interaction: Interaction,
        pounds: Pounds | None = None,
        who: Who | None = None,
        physical_power: Score | None = None,
    ) -> None:
        """Say how much someone carries, or see how much they can.

        Args:
            pounds: The whole load, from now on
        """
        await play(interaction, Carry(load=pounds, who=who, physical_power=physical_power))

    @app_commands.command()
    async def fall(
        self,
        interaction: Interaction,
        height: Name,
        who: Who | None = None,
        water: bool = False,
        modifier: Modifier = 0,
        flips: bool | None = None,
        dives: bool | None = None,
        lethal: bool | None = None,
    ) -> None:
        """Fall, and take the damage.

        Args:
            height: In feet, or as 10yd
            water: Into water deep enough for a dive
            modifier: Added to the damage
            flips: Whether Flips helps (it needs free hands); by the sheet if left out
            dives: Whether Dives helps; by the sheet if left out
            lethal: The kind of wound; lethal above 20 ft if left out
        """
        await play_as_typed(interaction, Fall)

    @app_commands.command()
    async def sight(
        self,
        interaction: Interaction,
        light: Light = "day",
        flashlight: bool = False,
        binoculars: Range[int, 1, 50] = 1,
        who: Who | None = None,
    ) -> None:
        """See how far someone can make things out.

        Args:
            light: Day if left out; moonlight is dim
            flashlight: Adds 10 yards at night
            binoculars: Their power
        """
        await play(interaction, See(light=light, flashlight=flashlight, binoculars=binoculars, who=who))
