"""Foresight's questions. The GM answers truly, and the bot now and then lies."""

from typing import Annotated

from pulpbot.core.account import Line, figures, secret, tell, working
from pulpbot.core.action import GMAction
from pulpbot.core.chance import Chance
from pulpbot.core.messages import GM, Button
from pulpbot.core.options import Takes
from pulpbot.core.state import Entity, Game
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.figures.body import POWERS
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.powers.using import PowerAction
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, escape, lines, one_line, small

_WORD = {True: "Yes", False: "No"}


class Question(Entity):
    """One that the GM has yet to answer."""

    kind = "foresight_question"

    seer: int
    text: str

    def screen(self, game: Game) -> tuple[str, str]:
        return "Foresight", f"Waiting in `/gm inbox`: *{escape(self.text)}*"


def _left(seer: Character) -> Line:
    return working(seer, f"{counted(seer.questions_left, 'question')} left this adventure.")


class AskForesight(PowerAction):
    power = "Foresight"

    question: Annotated[str, Takes(1, 300), "About something you plan, know or suspect"]

    def resolve(self, turn: Turn) -> None:
        turn.need_gm()
        seer, text = self.user(turn), one_line(self.question)
        if not text:
            raise Refusal("Ask something with a yes or a no, as in `question:Is the clerk lying?`")
        if not seer.questions_left:
            turn.object(f"{escape(seer.name)} has no questions left. They return when the GM runs `/luck roll`.")
        seer.questions_left = max(0, seer.questions_left - 1)
        question = turn.game.add(Question(seer=seer.id, text=text))
        tell(turn, figures(seer, seer, f" calls on **Foresight**: *{escape(text)}*"), _left(seer))
        hint = small(f"Give the true answer. I turn it round {POWERS.wrong_answer_chance}% of the time.")
        turn.tell(
            GM,
            lines(f"{seer.gm_name} asks: *{escape(text)}*", hint),
            *(Button(label=word, action=Foretell(question=question.id, truth=truth)) for truth, word in _WORD.items()),
            Button(label="Disallow", action=Foretell(question=question.id)),
        )


class Foretell(GMAction):
    question: int
    # None hands the question back unanswered.
    truth: bool | None = None

    def resolve(self, turn: Turn) -> None:
        question = turn.game.get(Question, self.question)
        if question is None:
            raise Refusal("That question is no longer waiting for an answer.")
        turn.game.remove(question)
        seer, asked = turn.game.get(Character, question.seer), f"*{escape(question.text)}*"
        if seer is None:
            turn.show("Whoever asked has left the game, so the question is dropped.")
            return
        if self.truth is None:
            seer.questions_left = min(POWERS.questions, seer.questions_left + 1)
            tell(turn, figures(seer, "Foresight cannot answer that for ", seer, f": {asked}"), _left(seer))
            return
        lies, sums = Chance("Chance of a lie", POWERS.wrong_answer_chance).roll(turn.secret_dice)
        answer = figures(seer, "Foresight tells ", seer, f" **{_WORD[self.truth != lies]}**: {asked}")
        verdict = secret(seer, f" was told **{'a lie' if lies else 'the truth'}**.")
        tell(turn, answer, verdict, secret(small(sums)))
