"""`/train`: action aboard a moving train."""

from typing import Any

from discord import Interaction, app_commands
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.chat.commands import command, options_of
from pulpbot.systems.train.attempt import BEST_BONUS
from pulpbot.systems.train.boarding import BoardTrain
from pulpbot.systems.train.collisions import HitByTrain
from pulpbot.systems.train.engine import CoastCars, DriveTrain, SignalTrain, UncoupleCars
from pulpbot.systems.train.fighting import AttackOnTrain, ConcentrateOnTrain
from pulpbot.systems.train.getting_about import BalanceInsideTrain, ClimbTrain, CrossTrainRoof, FallFromTrain
from pulpbot.systems.train.staging import SetRider, SetTrainScene

Bonus = app_commands.Range[int, -BEST_BONUS, BEST_BONUS]
# The options with which every check ends.
CHECK = "modifier who secret"


class Train(GroupCog, name="train", description="Action aboard a moving train, for d20 Modern"):
    scene = command(SetTrainScene, "See the train and who is aboard. The GM sets its speed, roof and weather here.")
    board = command(BoardTrain, "Jump aboard a moving train.", f"speed place own_speed height weather bonus {CHECK}")
    inside = command(BalanceInsideTrain, "Keep your feet inside a lurching car.", f"severe exposed speed bonus {CHECK}")
    climb = command(
        ClimbTrain, "Climb to the roof, or back aboard when hanging on.", f"route speed weather bonus {CHECK}"
    )
    roof = command(
        CrossTrainRoof, "Move or crawl along the roof.", f"speed roof weather wind bonus move take_10 {CHECK}"
    )
    attack = command(
        AttackOnTrain,
        "Attack from a train, with its penalties and any Balance check.",
        f"kind place speed target_speed defense bonus full steady roof weather wind {CHECK}",
    )
    concentrate = command(
        ConcentrateOnTrain,
        "Make a Concentration check against the train's motion.",
        f"place speed violent weather wind bonus {CHECK}",
    )
    fall = command(
        FallFromTrain,
        "Make a Reflex save to catch hold, or fall and take the damage.",
        f"speed place bonus save {CHECK}",
    )
    hit = command(HitByTrain, "Roll the damage for being hit by a train.", "speed under modifier secret")
    uncouple = command(UncoupleCars, "Uncouple cars, and see how long they roll.", f"speed cars using bonus {CHECK}")
    coast = command(CoastCars, "See how long loose cars take to stop.", "speed cars")
    drive = command(
        DriveTrain,
        "Work the locomotive's controls, to change the train's speed or stop it.",
        f"task speed gentle using bonus {CHECK}",
    )
    signal = command(SignalTrain, "Signal to the engineer.", f"means request knows bonus {CHECK}")

    @app_commands.command()
    @options_of(SetRider, "place balance climb jump reflex tumble forget who secret")
    async def rider(
        self,
        interaction: Interaction,
        /,
        balance: Bonus | None = None,
        climb: Bonus | None = None,
        jump: Bonus | None = None,
        reflex: Bonus | None = None,
        tumble: Bonus | None = None,
        **typed: Any,
    ) -> None:
        """See or set your bonuses and where you are, and find any roll you still owe.

        Args:
            balance: Your Balance bonus
            climb: Your Climb bonus
            jump: Your Jump bonus
            reflex: Your Reflex bonus
            tumble: Your Tumble bonus, if trained; it is then tried in every fall
        """
        skills = {"Balance": balance, "Climb": climb, "Jump": jump, "Reflex": reflex, "Tumble": tumble}
        bonuses = {skill: bonus for skill, bonus in skills.items() if bonus is not None}
        await play(interaction, SetRider(bonuses=bonuses, **typed))
