"""`/fight amend`: the GM's last word on how long something takes."""

from typing import Annotated

from pulpbot.core.action import GMAction
from pulpbot.core.options import Takes
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.fight.actions import tell_declared
from pulpbot.systems.crimefighters.fight.declaring import named_fighters
from pulpbot.systems.crimefighters.fight.routes import is_move
from pulpbot.systems.crimefighters.fight.state import current_fight
from pulpbot.systems.crimefighters.fight.steps import LONGEST_STEP, describe
from pulpbot.words.refusal import Refusal
from pulpbot.world.options import SEVERAL


class Amend(GMAction):
    """Changes the first improvised step, or if there is none the one under way."""

    who: Annotated[str, SEVERAL, "Whose action"]
    seconds: Annotated[int, Takes(1, LONGEST_STEP), "The whole time it takes"]

    def resolve(self, turn: Turn) -> None:
        fight = current_fight(turn.game)
        told = []
        for character in named_fighters(turn, fight, self.who):
            fighter = fight.enlist(character)
            if not fighter.steps:
                raise Refusal(f"{character.gm_name} has declared nothing to amend.")
            improvised = (step for step in [*fighter.steps, *fighter.next_steps] if step.verb == "improvise")
            step = next(improvised, fighter.steps[0])
            step.seconds, step.expected = self.seconds, None
            step.is_paced = is_move(turn.game, step) and (not step.way or bool(step.feet))
            step.until = None if step.way else step.until
            told.append((character, f"{describe(turn.game, character, [step])}, as the GM rules"))
        tell_declared(turn, fight, told)
