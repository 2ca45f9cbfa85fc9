"""Being hit by a train."""

from pulpbot import dice
from pulpbot.core.messages import TABLE
from pulpbot.core.revealing import reveal_button
from pulpbot.core.turn import Turn
from pulpbot.systems.train.chain import tell_in_secret
from pulpbot.systems.train.scene import TrainAction
from pulpbot.systems.train.tables import TRAIN
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines, small


class HitByTrain(TrainAction):
    under: bool = False
    modifier: int = 0
    secret: bool = False

    def resolve(self, turn: Turn) -> None:
        if self.secret:
            turn.need_gm()
        speed = self.conditions(turn.game).speed
        if not speed:
            raise Refusal("A standing train hurts nobody. Try `/train hit speed:35`.")
        notation = TRAIN.hit.at(speed).dice + f"{self.modifier:+}" * (self.modifier != 0)
        result = dice.throw(notation, turn.secret_dice if self.secret else turn.dice)
        kind = "slashing and bludgeoning" if self.under else "bludgeoning"
        outcome = f"A train at {speed} mph does **{max(0, result.total)}** {kind} damage."
        text = lines(outcome, small(dice.describe([result])))
        if self.secret:
            tell_in_secret(turn, text, reveal_button(text))
        else:
            turn.tell(TABLE, text)
