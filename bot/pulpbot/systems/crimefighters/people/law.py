"""The police and the courts: being identified, arrested, jailed, tried and sentenced."""

from typing import Literal

from pulpbot.game.chance import Chance
from pulpbot.game.clock import Timer, now
from pulpbot.game.messages import GM, TABLE, Audience, Button
from pulpbot.game.refusal import Refusal
from pulpbot.game.rolls import reveal_button
from pulpbot.game.sheets import find_sheet
from pulpbot.game.state import Game
from pulpbot.game.text import counted, dotted, escape, lines, small
from pulpbot.game.turn import Turn
from pulpbot.game.units import MONTH, WEEK, YEAR, show_seconds
from pulpbot.systems.crimefighters.character import Character, CharacterAction
from pulpbot.systems.crimefighters.checks.attempts import called, dice_for, need_skills
from pulpbot.systems.crimefighters.checks.tables import CHECKS

MOST_WEEKS_TO_TRIAL = 3
SHORTEST_SENTENCE_MONTHS = 6
# Longer than any game's clock will run.
_LIFE = 1000 * YEAR


def _hearers(accused: Character) -> Audience:
    return GM if accused.hidden else TABLE


class Custody(Timer):
    """`due` is the day in court, or the end of a sentence."""

    kind = "custody"

    accused_id: int
    status: Literal["in jail", "out on bail", "awaiting trial", "in prison", "in prison for life"] = "in jail"
    bail: int | None = None

    @property
    def awaits_trial(self) -> bool:
        return self.status in ("in jail", "out on bail", "awaiting trial")

    def ring(self, turn: Turn) -> None:
        accused = turn.game.get(Character, self.accused_id)
        if accused and not accused.retired:
            news = "is **due in court**" if self.awaits_trial else "has served the sentence, and **goes free**"
            turn.tell(_hearers(accused), f"{accused} {news}.")

    def screen(self, game: Game) -> tuple[str, str] | None:
        accused = game.get(Character, self.accused_id)
        if accused is None or accused.retired:
            return None
        wait = f"{'court' if self.awaits_trial else 'free'} in {show_seconds(self.due - now(game))}"
        return "The law", dotted(f"**{accused.gm_name}** {self.status}", wait * (self.status != "in prison for life"))


def _custody(turn: Turn, accused: Character) -> Custody | None:
    return next((custody for custody in turn.game.all(Custody) if custody.accused_id == accused.id), None)


def _release(turn: Turn, accused: Character) -> None:
    if custody := _custody(turn, accused):
        turn.game.remove(custody)


def _roll_weeks(turn: Turn, accused: Character) -> int:
    return dice_for(turn, accused, secret=False).roll(MOST_WEEKS_TO_TRIAL)


class LawAction(CharacterAction):
    gm_only = True


class Investigate(LawAction):
    """Secret, since nobody is told that the police are on their trail."""

    aim: Literal["identify", "arrest"]
    chance: int
    modifier: int = 0

    def resolve(self, turn: Turn) -> None:
        suspect = self.actor_if_any(turn)
        chance = Chance("Chance", self.chance).plus("modifier", self.modifier)
        face = turn.secret_dice.roll(100)
        caught = face <= chance.total
        police = f"The police **{self.aim if caught else f'fail to {self.aim}'}**"
        buttons = [reveal_button(f"{police} {suspect or 'the suspect'}.")]
        if suspect and caught and self.aim == "arrest":
            buttons.append(Button(label="Jail, no bail", action=Jail(who_id=suspect.id), once=True))
        outcome = f"{police} {suspect.gm_name if suspect else 'the suspect'}."
        turn.tell(GM, lines(outcome, dotted(chance.working, f"rolled {face}")), *buttons)


class Jail(LawAction):
    bail: int | None = None
    weeks: int | None = None

    def resolve(self, turn: Turn) -> None:
        accused = self.actor(turn)
        if custody := _custody(turn, accused):
            turn.object(f"{accused.gm_name} is already {custody.status}. End that first: `/law release`.")
        _release(turn, accused)
        weeks = self.weeks or _roll_weeks(turn, accused)
        turn.game.add(Custody(due=now(turn.game) + weeks * WEEK, accused_id=accused.id, bail=self.bail))
        bail = "No bail." if self.bail is None else f"Bail is **${self.bail:,}**: pay it with `/law bail`."
        working = f"1d{MOST_WEEKS_TO_TRIAL} weeks = **{weeks}**" * (self.weeks is None)
        outcome = f"{accused} is **jailed**, and goes to court in **{counted(weeks, 'week')}**."
        turn.tell(_hearers(accused), lines(outcome, bail, working))


class PayBail(CharacterAction):
    # None for the payer's own.
    accused: str | None = None

    def resolve(self, turn: Turn) -> None:
        payer = self.actor(turn)
        accused = find_sheet(turn, Character, self.accused) if self.accused else payer
        custody, before = _custody(turn, accused), payer.money
        if custody is None or custody.status != "in jail":
            raise Refusal(f"{escape(accused.name)} is not in jail awaiting trial. Name someone who is with `accused`.")
        if custody.bail is None:
            raise Refusal(f"No bail was set for {escape(accused.name)}. The GM can still let them go: `/law release`.")
        if not payer.is_npc:
            if custody.bail > before:
                turn.object(f"Bail is ${custody.bail:,}, and {payer} has ${before:,}. Raise the rest first.")
            payer.money = max(0, before - custody.bail)
        custody.status = "out on bail"
        outcome = f"{accused} is **out on bail**, and due in court in {show_seconds(custody.due - now(turn.game))}."
        paid = f"{payer} pays: ${before:,} → ${payer.money:,}" * (not payer.is_npc)
        turn.tell(_hearers(accused), lines(outcome, small(paid)))


class Trial(LawAction):
    # None for a hired one.
    lawyer: str | None = None
    stall: bool = False
    chance: int | None = None
    modifier: int = 0

    def resolve(self, turn: Turn) -> None:
        accused, check = self.actor(turn), CHECKS["Legal delay" if self.stall else "Legal"]
        lawyer = find_sheet(turn, Character, self.lawyer) if self.lawyer else None
        need_skills(turn, lawyer, check.needs, check.doing)
        chance = Chance("Legal", check.chance) if self.chance is None else Chance("Given", self.chance)
        chance = chance.plus("modifier", self.modifier)
        face = dice_for(turn, accused, secret=False).roll(100)
        won = face <= chance.total
        counsel = called(turn, lawyer) if lawyer else "The defence"
        outcome = f"{counsel} {check.under if won else check.over}{self._follow(turn, accused, won)}."
        turn.tell(_hearers(accused), lines(outcome, dotted(chance.working, f"rolled {face}")))
        if not (won or self.stall):
            turn.show("The sentence is yours to choose, from six months to life: `/law sentence`.")

    def _follow(self, turn: Turn, accused: Character, won: bool) -> str:
        """Applies the result, and gives the rest of the sentence that tells it."""
        if not won:
            return f" against {accused}" if self.stall else f": {accused} is **convicted**"
        if not self.stall:
            _release(turn, accused)
            return f": {accused} **goes free**"
        weeks = _roll_weeks(turn, accused)
        due_today = Custody(due=now(turn.game), accused_id=accused.id, status="awaiting trial")
        custody = _custody(turn, accused) or turn.game.add(due_today)
        if not custody.awaits_trial:
            raise Refusal(f"{accused.gm_name} is already {custody.status}. Leave out `stall` to appeal.")
        custody.due += weeks * WEEK
        return f" against {accused} by **{counted(weeks, 'week')}**"


class Sentence(LawAction):
    years: int = 0
    months: int = 0
    life: bool = False

    def resolve(self, turn: Turn) -> None:
        accused, seconds = self.actor(turn), self.years * YEAR + self.months * MONTH
        if self.life == (seconds > 0):
            raise Refusal("Give either a length, as in `years:2 months:6`, or `life:true`.")
        if not self.life and seconds < SHORTEST_SENTENCE_MONTHS * MONTH:
            turn.object(f"The book's shortest sentence is {SHORTEST_SENTENCE_MONTHS} months. Try `months:6`.")
        _release(turn, accused)
        custody = Custody(due=now(turn.game) + (seconds or _LIFE), accused_id=accused.id)
        custody.status = "in prison for life" if self.life else "in prison"
        turn.game.add(custody)
        parts = [counted(count, unit) for count, unit in ((self.years, "year"), (self.months, "month")) if count]
        turn.tell(_hearers(accused), f"{accused} is sentenced to **{' and '.join(parts) or 'life'}** in prison.")


class Release(LawAction):
    def resolve(self, turn: Turn) -> None:
        accused = self.actor(turn)
        if _custody(turn, accused) is None:
            raise Refusal(f"The law has no hold on {accused.gm_name}. See who is held: `/gm screen`.")
        _release(turn, accused)
        turn.tell(_hearers(accused), f"{accused} **goes free**.")
