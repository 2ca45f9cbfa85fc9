"""Answering `/odds`. The counting can take a second, so it is done before the action, outside any transaction."""

from pulpbot.core.action import Action
from pulpbot.core.revealing import reveal_button
from pulpbot.core.turn import Asker, Turn
from pulpbot.dice import DiceError
from pulpbot.dice.odds import odds_of
from pulpbot.dice.odds.text import describe_odds
from pulpbot.table.rolls import read_roll
from pulpbot.words.refusal import Refusal


class ShowOdds(Action):
    anywhere = True

    text: str
    refused: bool = False

    def resolve(self, turn: Turn) -> None:
        if self.refused:
            raise Refusal(self.text)
        turn.show(self.text, reveal_button(self.text, "Show the table", gm_only=False))


def work_out_odds(asker: Asker, notation: str) -> ShowOdds:
    try:
        return ShowOdds(text=describe_odds(odds_of(read_roll(asker, notation))))
    except DiceError as error:
        return ShowOdds(text=str(error), refused=True)
