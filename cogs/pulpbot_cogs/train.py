from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.game.sheets import Sheet, own_sheets
from pulpbot.game.turn import Asker
from pulpbot.systems.train.attempt import BEST_BONUS
from pulpbot.systems.train.boarding import Approach, BoardTrain
from pulpbot.systems.train.collisions import HitByTrain
from pulpbot.systems.train.engine import CoastCars, Driver, DriveTrain, Means, SignalTrain, Task, UncoupleCars
from pulpbot.systems.train.fighting import AttackKind, AttackOnTrain, ConcentrateOnTrain
from pulpbot.systems.train.moving import BalanceInsideTrain, ClimbTrain, CrossTrainRoof, FallFromTrain, Move
from pulpbot.systems.train.riders import Place, sheetless_names
from pulpbot.systems.train.staging import SetRider, SetTrainScene
from pulpbot.systems.train.tables import Aboard, Knack, Request, Roof, Route, Weather
from pulpbot_cogs.options import Words, play_as_typed, suggest_sheets, usual_options


def _riders(asker: Asker, typed: str, options: dict[str, Any]) -> list[str | tuple[str, str]]:
    sheetless = sheetless_names(asker.game).nearest(typed) if asker.is_gm else []
    return [*(rider.name for rider in sheetless), *suggest_sheets(asker, own_sheets(asker, Sheet), typed)]


Rider = Transform[str, Suggest(_riders)]
Speed = Range[int, 0, 300]
Bonus = Range[int, -BEST_BONUS, BEST_BONUS]
Cars = Range[int, 1, 200]


@usual_options(
    speed="The train's, in mph; the scene's if left out",
    roof="Freight cars are flat, passenger cars vaulted",
    weather="Rain or snow",
    wind="In mph",
    place="Where you last were if left out, or else the roof",
    cars="How many are cut loose",
    gentle="The change of speed is too smooth to need checks",
    modifier="Anything else that adds to the roll",
    who="You if left out; a GM may type any name",
    secret="Only the GM sees the result",
)
class Train(GroupCog, name="train", description="Action aboard a moving train, for d20 Modern"):
    @app_commands.command()
    async def scene(
        self,
        interaction: Interaction,
        speed: Speed | None = None,
        roof: Roof | None = None,
        weather: Weather | None = None,
        wind: Speed | None = None,
        gentle: bool = False,
        end: bool = False,
    ) -> None:
        """See the train and who is aboard. The GM sets its speed, roof and weather here.

        Args:
            speed: In mph; a new speed tests everyone on the roof
            end: The scene is over
        """
        await play_as_typed(interaction, SetTrainScene)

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
        place: Aboard = "roof",
        bonus: Bonus | None = None,
        save: bool = True,
        modifier: Bonus = 0,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """Make a Reflex save to catch hold, or fall and take the damage.

        Args:
            place: The roof if left out; a flatcar counts as inside
            bonus: Your Reflex bonus; remembered once given
            save: False if you jump, or have nothing to catch
        """
        await play_as_typed(interaction, FallFromTrain)

    @app_commands.command()
    async def hit(
        self,
        interaction: Interaction,
        speed: Speed | None = None,
        under: bool = False,
        modifier: Bonus = 0,
        secret: bool = False,
    ) -> None:
        """Roll the damage for being hit by a train.

        Args:
            under: Under the wheels, or tied to the tracks
            modifier: Added to the damage
        """
        await play_as_typed(interaction, HitByTrain)

    @app_commands.command()
    async def uncouple(
        self,
        interaction: Interaction,
        speed: Speed | None = None,
        cars: Cars = 1,
        using: Knack = "skill",
        bonus: Bonus | None = None,
        modifier: Bonus = 0,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """Uncouple cars, and see how long they roll.

        Args:
            using: A skill (Disable Device, or a railroad Profession), or plain Intelligence
            bonus: Your skill or Intelligence bonus; remembered once given
        """
        await play_as_typed(interaction, UncoupleCars)

    @app_commands.command()
    async def coast(self, interaction: Interaction, speed: Speed | None = None, cars: Cars = 1) -> None:
        """See how long loose cars take to stop."""
        await play_as_typed(interaction, CoastCars)

    @app_commands.command()
    async def drive(
        self,
        interaction: Interaction,
        task: Task = "throttle",
        speed: Speed | None = None,
        gentle: bool = False,
        using: Driver = "skill",
        bonus: Bonus | None = None,
        modifier: Bonus = 0,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """Work the locomotive's controls, to change the train's speed or stop it.

        Args:
            task: The throttle if left out; stopping takes the throttle and then the brakes
            speed: The new speed you want, in mph
            using: A mechanical skill, plain Intelligence, or an engineer's training
            bonus: Your skill or Intelligence bonus; remembered once given
        """
        await play_as_typed(interaction, DriveTrain)

    @app_commands.command()
    async def signal(
        self,
        interaction: Interaction,
        means: Means = "cord",
        request: Request = "stop",
        knows: bool = False,
        bonus: Bonus | None = None,
        modifier: Bonus = 0,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """Signal to the engineer.

        Args:
            means: A passenger train's cord, a freight crew's signals, or a lantern by the track
            request: An emergency stop, the next station, or less speed
            knows: You know the code, so there is no check
            bonus: Your Intelligence or Decipher Script bonus; remembered once given
        """
        await play_as_typed(interaction, SignalTrain)

    @app_commands.command()
    async def rider(
        self,
        interaction: Interaction,
        place: Place | None = None,
        balance: Bonus | None = None,
        climb: Bonus | None = None,
        jump: Bonus | None = None,
        reflex: Bonus | None = None,
        tumble: Bonus | None = None,
        forget: bool = False,
        who: Rider | None = None,
        secret: bool = False,
    ) -> None:
        """See or set your bonuses and where you are, and find any roll you still owe.

        Args:
            place: Those on the roof are tested when the speed changes
            balance: Your Balance bonus
            climb: Your Climb bonus
            jump: Your Jump bonus
            reflex: Your Reflex bonus
            tumble: Your Tumble bonus, if trained; it is then tried in every fall
            forget: Forget every bonus given before
            secret: GM: the table does not learn the new place
        """
        typed = {"Balance": balance, "Climb": climb, "Jump": jump, "Reflex": reflex, "Tumble": tumble}
        bonuses = {skill: bonus for skill, bonus in typed.items() if bonus is not None}
        await play(interaction, SetRider(who=who, place=place, bonuses=bonuses, forget=forget, secret=secret))
