"""The half of `/train` in which someone risks their neck."""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from pulpbot.systems.train.boarding import Approach, BoardTrain
from pulpbot.systems.train.fighting import AttackKind, AttackOnTrain, ConcentrateOnTrain
from pulpbot.systems.train.getting_about import BalanceInsideTrain, ClimbTrain, CrossTrainRoof, FallFromTrain, Move
from pulpbot.systems.train.tables import Aboard, Roof, Route, Weather
from pulpbot_cogs.options import Words, play_as_typed
from pulpbot_cogs.train.options import Bonus, Rider, Speed, train_options


@train_options
class TrainMoves(GroupCog):
    @app_commands.command()
    async def board(
        self,
        interaction: Interaction,
        speed: Speed | None = None,
        place: Approach | None = None,
        own_speed: Speed | None = None,
        height: Words | None = None,
        weather: Weather | None = None,
        bonus: Bonus | None = None,
        modifier: Bonus = 0,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """Jump aboard a moving train.

        Args:
            place: Where you jump from; on foot if left out
            own_speed: Your vehicle's or mount's, in mph; the train's if left out
            height: From the platform down to the roof, in feet
            bonus: Your Jump bonus; remembered once given
        """
        await play_as_typed(interaction, BoardTrain)

    @app_commands.command()
    async def inside(
        self,
        interaction: Interaction,
        severe: bool = False,
        exposed: bool = False,
        speed: Speed | None = None,
        bonus: Bonus | None = None,
        modifier: Bonus = 0,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """Keep your feet inside a lurching car.

        Args:
            severe: The lurch is a bad one
            exposed: You could fall off: a flatcar, or an open door
            bonus: Your Balance bonus; remembered once given
        """
        await play_as_typed(interaction, BalanceInsideTrain)

    @app_commands.command()
    async def climb(
        self,
        interaction: Interaction,
        route: Route | None = None,
        speed: Speed | None = None,
        weather: Weather | None = None,
        bonus: Bonus | None = None,
        modifier: Bonus = 0,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """Climb to the roof, or back aboard when hanging on.

        Args:
            route: A ladder if left out, or back aboard if you are hanging on
            bonus: Your Climb bonus; remembered once given
        """
        await play_as_typed(interaction, ClimbTrain)

    @app_commands.command()
    async def roof(
        self,
        interaction: Interaction,
        speed: Speed | None = None,
        roof: Roof | None = None,
        weather: Weather | None = None,
        wind: Speed | None = None,
        bonus: Bonus | None = None,
        move: Move = "half",
        take_10: bool = False,
        modifier: Bonus = 0,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """Move or crawl along the roof.

        Args:
            bonus: Your Balance bonus, or Climb if you must crawl; remembered once given
            move: Half, full or double speed; stand up; hold still; or ride out a jolt
            take_10: Take 10, if you are not in a fight
        """
        await play_as_typed(interaction, CrossTrainRoof)

    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        kind: AttackKind = "ranged",
        place: Aboard | None = None,
        speed: Speed | None = None,
        target_speed: Range[int, -300, 300] | None = None,
        defense: Range[int, 0, 100] | None = None,
        bonus: Bonus | None = None,
        full: bool = False,
        steady: bool = False,
        roof: Roof | None = None,
        weather: Weather | None = None,
        wind: Speed | None = None,
        modifier: Bonus = 0,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """Attack from a train, with its penalties and any Balance check.

        Args:
            kind: Ranged if left out
            target_speed: For a target off the train, in mph: 0 standing, negative going the other way
            defense: The target's Defense
            bonus: Your attack bonus; remembered once given
            full: A full attack
            steady: You have already passed this round's Balance check
        """
        await play_as_typed(interaction, AttackOnTrain)

    @app_commands.command()
    async def concentrate(
        self,
        interaction: Interaction,
        place: Aboard | None = None,
        speed: Speed | None = None,
        violent: bool = False,
        weather: Weather | None = None,
        wind: Speed | None = None,
        bonus: Bonus | None = None,
        modifier: Bonus = 0,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """Make a Concentration check against the train's motion.

        Args:
            violent: The train is doing something wild at high speed
            bonus: Your Concentration bonus; remembered once given
        """
        await play_as_typed(interaction, ConcentrateOnTrain)

    @app_commands.command()
    async def fall(
        self,
        interaction: Interaction,
        speed: Speed | None = None,
        place: Aboard | None = None,
        bonus: Bonus | None = None,
        save: bool = True,
        modifier: Bonus = 0,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """Make a Reflex save to catch hold, or fall and take the damage.

        Args:
            place: Where you slipped, or else the roof; a flatcar counts as inside
            bonus: Your Reflex bonus; remembered once given
            save: False if you jump, or have nothing to catch
        """
        await play_as_typed(interaction, FallFromTrain)
