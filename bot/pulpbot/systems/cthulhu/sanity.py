"""Sanity checks, and the three kinds of insanity."""

from typing import get_args

from pulpbot.game.chance import Chance
from pulpbot.game.clock import now
from pulpbot.game.messages import Button, Card
from pulpbot.game.refusal import Refusal
from pulpbot.game.rolls import Reveal
from pulpbot.game.text import dotted, lines, quoted
from pulpbot.game.turn import Turn
from pulpbot.game.units import HOUR
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.acting import InvestigatorRoll, is_stand_in, need_sheet, on_their_feet
from pulpbot.systems.cthulhu.amounts import read_amount, roll_amount
from pulpbot.systems.cthulhu.checks import rolled
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.person import Insanity, Mind
from pulpbot.systems.cthulhu.tables import CORE, MYTHOS

RULES = CORE.sanity


def _read_losses(typed: str) -> tuple[str, str]:
    """(on a success, on a failure)"""
    parts = typed.replace("\\", "/").split("/")
    if len(parts) != 2:
        raise Refusal(f"{quoted(typed)} needs two losses, for a success and for a failure. Write `1/1d6` or `0/1d4`.")
    return read_amount(parts[0], "loss"), read_amount(parts[1], "loss")


def _worsen(mind: Mind, insanity: Insanity) -> None:
    mind.insanity = max(mind.insanity, insanity, key=get_args(Insanity).index)


def _temporary(account: Account, person: Investigator, idea: int | None) -> bool:
    if idea is None:
        account.say_of(person, "That calls for an Idea roll: **success** means temporary insanity.")
        return False
    face = account.dice.roll(100)
    if face <= idea:
        _worsen(person.mind, "temporary")
    verdict = "**Temporary insanity** sets in." if face <= idea else "The horror does not sink in."
    account.say_of(person, verdict)
    account.show_working(rolled(Chance("Idea", idea), face), person)
    return face <= idea


def _indefinite(account: Account, person: Investigator, loss: int) -> bool:
    mind, second = person.mind, now(account.turn.game)
    mind.losses = [(at, lost) for at, lost in [*mind.losses, (second, loss)] if lost and second - at < HOUR]
    lost = sum(lost for _, lost in mind.losses)
    if not loss or lost * RULES.indefinite_share < mind.sanity + lost:
        return False
    _worsen(mind, "indefinite")
    months = roll_amount(RULES.indefinite_months, account.dice)
    account.say_of(person, f"**Indefinite insanity**: {lost} of {mind.sanity + lost} lost in an hour. Months: {months}")
    mind.losses = []
    return True


def _glimpse_the_mythos(account: Account, person: Investigator) -> None:
    mind = person.mind
    gain = RULES.later_mythos_madness if mind.has_had_mythos_madness else RULES.first_mythos_madness
    mind.has_had_mythos_madness = True
    mind.learn_mythos(mind.mythos + gain)
    account.say_of(person, f"{MYTHOS} +{gain}, so Sanity can be at most {mind.most_sanity}.")


class CheckSanity(InvestigatorRoll):
    loss: str
    sanity: int | None = None
    idea: int | None = None
    mythos: bool = False

    def resolve(self, turn: Turn) -> None:
        people = on_their_feet(self.actors(turn))
        account = self.open_account(turn, people)
        for person in people:
            if self.sanity is None:
                need_sheet(turn, person, "sanity:55")
                untold = account.secret and not person.is_npc
                person.mind_as_told = person.known_mind.model_copy(deep=True) if untold else None
            else:
                # A typed score is for this roll alone, and leaves the sheet be.
                person = person.model_copy(update={"mind": Mind(sanity=self.sanity)})
            self._check(account.among(person), person)
        told = tuple(person.id for person in people if self.sanity is None)
        reveal = RevealSanity(card=Card(text=lines(*account.public)), ids=told)
        account.tell(Button(label="Reveal", action=reveal, once=True))

    def _check(self, account: Account, person: Investigator) -> None:
        on_success, on_failure = _read_losses(self.loss)
        mind, before = person.mind, person.mind.sanity
        chance = Chance("Sanity", before).plus("modifier", self.modifier)
        face = account.dice.roll(100)
        passed = face <= chance.total
        loss = roll_amount(on_success if passed else on_failure, account.dice)
        mind.sanity = max(0, before - loss.total)
        verdict = "**passes**" if passed else "**fails**"
        lost = f"and loses **{loss.total}** Sanity: {before} → **{mind.sanity}**" if loss.total else "a Sanity check."
        in_full = f"{person.gm_name} {verdict} {lost}"
        account.say(f"{person} {verdict} a Sanity check." if person.is_npc else in_full, in_full)
        account.show_working(dotted(rolled(chance, face), loss.dice), person)
        if mind.sanity == 0:
            _worsen(mind, "permanent")
            account.say_of(person, "**Permanent insanity**: no Sanity is left.")
            return
        idea = self.idea or (None if is_stand_in(person) else person.roll_against("INT"))
        temporary = loss.total >= RULES.temporary_loss and _temporary(account, person, idea)
        indefinite = _indefinite(account, person, loss.total)
        if self.mythos and (temporary or indefinite):
            _glimpse_the_mythos(account, person)


class RevealSanity(Reveal):
    """The players' sheets catch up as well."""

    ids: tuple[int, ...]

    def resolve(self, turn: Turn) -> None:
        for sheet in turn.game.all(Investigator):
            if sheet.id in self.ids:
                sheet.mind_as_told = None
        super().resolve(turn)
