"""`/train`: the scene and the machinery here, and the rest in `moves`."""

from discord import Interaction, app_commands

from pulpbot.chat.client import play
from pulpbot.systems.train.collisions import HitByTrain
from pulpbot.systems.train.engine import CoastCars, Driver, DriveTrain, Means, SignalTrain, Task, UncoupleCars
from pulpbot.systems.train.riders import Place
from pulpbot.systems.train.staging import SetRider, SetTrainScene
from pulpbot.systems.train.tables import Knack, Request, Roof, Weather
from pulpbot_cogs.options import play_as_typed
from pulpbot_cogs.train.moves import TrainMoves
from pulpbot_cogs.train.options import Bonus, Cars, Rider, Speed, train_options


@train_options
class Train(TrainMoves, name="train", description="Action aboard a moving train, for d20 Modern"):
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
