"""The police: being identified, arrested, jailed, bailed and let go."""

from typing import Annotated, Literal

from pulpbot.core.account import deed, does, tell, working
from pulpbot.core.chance import Chance
from pulpbot.core.messages import Button
from pulpbot.core.options import MODIFIER, Takes
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.systems.crimefighters.people.purse import charge, purses
from pulpbot.systems.crimefighters.people.waits import show_wait
from pulpbot.systems.crimefighters.society.custody import (
    MOST_WEEKS_TO_TRIAL,
    Custody,
    LawAction,
    custody_of,
    lock_up,
    release,
    roll_weeks,
    set_free,
)
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, dotted, escape, listed, small
from pulpbot.words.units import WEEK
from pulpbot.world.clock import now
from pulpbot.world.options import ANYONE, Who
from pulpbot.world.sheets import find_sheet


class Investigate(LawAction):
    """Secret, since nobody is told that the police are on their trail."""

    who: Annotated[Who, "The suspect"] = None
    aim: Literal["identify", "arrest"]
    chance: Annotated[int, Takes(0, 100), "Your judgement of the witnesses and clues"]
    modifier: Annotated[int, MODIFIER, "Anything else that shifts the chance"] = 0

    def resolve(self, turn: Turn) -> None:
        suspect = self.actor_if_any(turn)
        caught, sums = Chance("Chance", self.chance).plus("modifier", self.modifier).roll(turn.secret_dice)
        verb = self.aim if caught else f"fail to {self.aim}"
        outcome = deed(None, f"The police **{verb}** ", suspect or "the suspect", ".")
        jail = [Button(label="Jail, no bail", action=Jail(who_id=suspect.id), once=True)] if suspect else []
        offers = jail * (caught and self.aim == "arrest")
        tell(turn, outcome, working(None, sums), gm_controls=offers, in_secret=True, reveal=True)


class Arrest(Investigate):
    chance: Annotated[int, Takes(0, 100), "Your judgement of how easy they are to find"]


class Jail(LawAction):
    bail: Annotated[int | None, Takes(0, 1_000_000), "In dollars; no bail if left out"] = None
    weeks: Annotated[int | None, Takes(1, 520), "Until the trial; 1 to 3, rolled, if left out"] = None

    def resolve(self, turn: Turn) -> None:
        accused = self.actor(turn)
        if (custody := custody_of(turn, accused)) and (custody.status != "in jail" or accused.is_away(turn.game)):
            turn.object(f"{accused.gm_name} is already {custody.status}. End that first: `/law release`.")
        weeks = self.weeks or roll_weeks(turn, accused)
        lock_up(turn, accused, Custody(due=now(turn.game) + weeks * WEEK, accused_id=accused.id, bail=self.bail))
        bail = "No bail." if self.bail is None else f"Bail is **${self.bail:,}**."
        wait = small(f"1d{MOST_WEEKS_TO_TRIAL} weeks = **{weeks}**") * (self.weeks is None)
        outcome = does(accused, f"is **jailed**, and goes to court in **{counted(weeks, 'week')}**.")
        pay = Button(label="Pay bail", action=PayBail(accused=accused.name))
        tell(turn, outcome, bail, wait, controls=[pay] * (self.bail is not None))


class PayBail(CharacterAction):
    part_of = Custody

    who: Annotated[Who, "Who pays; yours if left out"] = None
    accused: Annotated[str | None, ANYONE, "Who is in jail; the payer if left out"] = None

    def resolve(self, turn: Turn) -> None:
        payer = self.actor(turn)
        accused = find_sheet(turn, Character, self.accused) if self.accused else payer
        payer.need_able(turn, despite=("jailed",))
        custody = custody_of(turn, accused)
        if custody is None or custody.status != "in jail":
            raise Refusal(f"{escape(accused.name)} is not in jail awaiting trial. Name someone who is with `accused`.")
        if custody.bail is None:
            raise Refusal(f"No bail was set for {escape(accused.name)}. The GM can still let them go: `/law release`.")
        charge(turn, payer, custody.bail, "Bail")
        set_free(turn.game, accused)
        custody.status = "out on bail"
        outcome = does(accused, f"is **out on bail**, and due in court in {show_wait(turn.game, custody.due)}.")
        tell(turn, outcome, small(dotted(f"${custody.bail:,} paid", purses(payer))))


class Release(LawAction):
    who: Annotated[Who, "Who goes free"] = None

    def resolve(self, turn: Turn) -> None:
        accused = self.actor(turn)
        if custody_of(turn, accused) is None and accused.status in ("free", "fled"):
            raise Refusal(f"The law has no hold on {accused.gm_name}. See who is held: `/gm screen`.")
        if accused.seized:
            turn.show(
                small(f"Handed back: {listed(accused.seized)}. To keep that: `/gm set field:disarmed value:yes`.")
            )
        if accused.status == "surrendered":
            accused.become(turn.game, "free")
        release(turn, accused)
        tell(turn, does(accused, "**goes free**."))
