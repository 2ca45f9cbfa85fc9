"""The day in court: trial and sentence."""

from typing import Annotated

from pulpbot.core.account import Part, deed, dice_for, does, tell, working
from pulpbot.core.chance import Chance
from pulpbot.core.messages import Button
from pulpbot.core.options import MODIFIER, Takes
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.checks.needs import need_skills
from pulpbot.systems.crimefighters.figures.checks import CHECKS
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.rolls import called
from pulpbot.systems.crimefighters.society.custody import (
    Custody,
    LawAction,
    custody_of,
    lock_up,
    release,
    roll_weeks,
)
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, lines, small
from pulpbot.words.units import MONTH, WEEK, YEAR
from pulpbot.world.clock import now
from pulpbot.world.options import ANYONE, Who
from pulpbot.world.sheets import find_sheet

SHORTEST_SENTENCE_MONTHS = 6
# Longer than any game's clock will run.
_LIFE = 1000 * YEAR


class Trial(LawAction):
    lawyer: Annotated[str | None, ANYONE, "A character with Legal; a hired lawyer if left out"] = None
    stall: Annotated[bool, "Try only to put the trial off"] = False
    chance: Annotated[int | None, Takes(0, 100), "Your own, in place of the 75%, as when there is no lawyer"] = None
    modifier: Annotated[int, MODIFIER, "For witnesses and evidence"] = 0

    def resolve(self, turn: Turn) -> None:
        accused, check = self.actor(turn), CHECKS["Legal delay" if self.stall else "Legal"]
        lawyer = find_sheet(turn, Character, self.lawyer) if self.lawyer else None
        if lawyer:
            lawyer.need_able(turn, despite=("jailed",) * (lawyer is accused))
        need_skills(turn, lawyer, check.needs, check.doing)
        chance = Chance("Legal", check.chance) if self.chance is None else Chance("Given", self.chance)
        won, sums = chance.plus("modifier", self.modifier).roll(dice_for(turn, accused))
        counsel = called(turn, lawyer) if lawyer else "The defence"
        outcome = deed(accused, f"{counsel} {check.under if won else check.over}", *self._follow(turn, accused, won))
        tell(turn, outcome, working(None, sums))
        if not (won or self.stall):
            _offer_sentences(turn, accused)

    def _follow(self, turn: Turn, accused: Character, won: bool) -> tuple[Part, ...]:
        """Applies the result, and gives the rest of the sentence that tells it."""
        if not won:
            return (" against ", accused, ".") if self.stall else (": ", accused, " is **convicted**.")
        if not self.stall:
            release(turn, accused)
            return ": ", accused, " **goes free**."
        weeks = roll_weeks(turn, accused)
        due_today = Custody(due=now(turn.game), accused_id=accused.id, on_sheet=True)
        due_today.status = "in jail" if accused.status == "jailed" else "awaiting trial"
        custody = custody_of(turn, accused) or turn.game.add(due_today)
        if not custody.awaits_trial:
            raise Refusal(f"{accused.gm_name} is already {custody.status}. Leave out `stall` to appeal.")
        custody.due += weeks * WEEK
        return " against ", accused, f" by **{counted(weeks, 'week')}**."


def _offer_sentences(turn: Turn, convict: Character) -> None:
    sentence = Sentence(who_id=convict.id)
    usual = {
        counted(SHORTEST_SENTENCE_MONTHS, "month"): sentence.but(months=SHORTEST_SENTENCE_MONTHS),
        **{counted(years, "year"): sentence.but(years=years) for years in (2, 10)},
        "Life": sentence.but(life=True),
    }
    buttons = (Button(label=label, action=action, once=True) for label, action in usual.items())
    turn.show(lines("What is the sentence?", small("For any other length: `/law sentence`.")), *buttons)


class Sentence(LawAction):
    who: Annotated[Who, "The convict"] = None
    years: Annotated[int, Takes(0, 99), "How many"] = 0
    months: Annotated[int, Takes(0, 120), "How many, on top of any years"] = 0
    life: Annotated[bool, "For good"] = False

    def resolve(self, turn: Turn) -> None:
        accused, seconds = self.actor(turn), self.years * YEAR + self.months * MONTH
        if self.life == (seconds > 0):
            raise Refusal("Give either a length, as in `years:2 months:6`, or `life:true`.")
        if not self.life and seconds < SHORTEST_SENTENCE_MONTHS * MONTH:
            turn.object(f"The book's shortest sentence is {SHORTEST_SENTENCE_MONTHS} months. Try `months:6`.")
        custody = Custody(due=now(turn.game) + (seconds or _LIFE), accused_id=accused.id)
        custody.status = "in prison for life" if self.life else "in prison"
        lock_up(turn, accused, custody)
        parts = [counted(count, unit) for count, unit in ((self.years, "year"), (self.months, "month")) if count]
        tell(turn, does(accused, f"is sentenced to **{' and '.join(parts) or 'life'}** in prison."))
