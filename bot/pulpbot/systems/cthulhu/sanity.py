"""Sanity checks, and the three kinds of insanity."""

from dataclasses import replace
from typing import Annotated

from pulpbot.core.chance import Chance
from pulpbot.core.messages import TABLE, Button, Card
from pulpbot.core.options import Takes
from pulpbot.core.revealing import Reveal
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.acting import InvestigatorRoll, is_stand_in, need_able, need_sheet, on_their_feet
from pulpbot.systems.cthulhu.amounts import read_amount, roll_amount
from pulpbot.systems.cthulhu.checks import rolled
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.options import AMOUNT, CHARACTERISTIC, Rollers
from pulpbot.systems.cthulhu.person import Mind, Toll
from pulpbot.systems.cthulhu.sheet import state_of, untold_sanity
from pulpbot.systems.cthulhu.tables import CORE, MYTHOS
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import dotted, lines, quoted, small
from pulpbot.words.units import HOUR
from pulpbot.world.chronicle import Chronicle
from pulpbot.world.clock import now

RULES = CORE.sanity


def _read_losses(typed: str) -> tuple[str, str]:
    """(on a success, on a failure)"""
    parts = typed.replace("\\", "/").split("/")
    if len(parts) != 2:
        raise Refusal(f"{quoted(typed)} needs two losses, for a success and for a failure. Write `1/1d6` or `0/1d4`.")
    return read_amount(parts[0], "loss"), read_amount(parts[1], "loss")


def _temporary(account: Account, person: Investigator, idea: int | None) -> bool:
    if idea is None:
        account.say_of(person, "That calls for an Idea roll: **success** means temporary insanity.")
        return False
    face = account.dice_of(person).roll(100)
    account.say_of(person, "**Temporary insanity** sets in." if face <= idea else "The horror does not sink in.")
    account.show_working(rolled(Chance("Idea", idea), face), person)
    return face <= idea


def _lose(game: Game, mind: Mind, loss: int) -> str:
    """Returns the reckoning, if that makes a fifth within the hour."""
    second, night = now(game), game.one(Chronicle).night
    earlier = [(at, lost) for at, lost in mind.losses if second - at < HOUR and mind.night in (None, night)]
    mind.set_sanity(mind.sanity - loss)
    if not loss or not mind.sanity:
        return ""
    lost = loss + sum(lost for _, lost in earlier)
    if lost * RULES.indefinite_share < mind.sanity + lost:
        mind.losses, mind.night = [*earlier, (second, loss)], night
        return ""
    mind.losses = []
    mind.worsen("indefinite")
    return f"{lost} of {mind.sanity + lost} lost in an hour"


def _glimpse_the_mythos(mind: Mind, gain: int = 0) -> int:
    gain = gain or (RULES.later_mythos_madness if mind.has_had_mythos_madness else RULES.first_mythos_madness)
    mind.has_had_mythos_madness = True
    mind.learn_mythos(mind.mythos + gain)
    return gain


class CheckSanity(InvestigatorRoll):
    """A secret check moves only the true mind. An open one moves both, and the table hears of the one it knows."""

    who: Rollers = None
    loss: Annotated[str, AMOUNT, "On a success / on a failure, such as 1/1d6"]
    sanity: Annotated[int | None, Takes(0, 99), "Current Sanity, to roll with no sheet"] = None
    idea: Annotated[int | None, CHARACTERISTIC, "The Idea chance, with no sheet"] = None
    mythos: Annotated[bool, "The Mythos is the cause, so madness teaches Cthulhu Mythos"] = False

    def resolve(self, turn: Turn) -> None:
        people = on_their_feet(self.actors(turn))
        whole, tolls = self.open_account(turn, people), {}
        for person in people:
            need_able(turn, person)
            account, note = whole.among(person), ""
            if self.sanity is None:
                need_sheet(turn, person, "sanity:55")
            elif is_stand_in(person) or self.sanity != person.known_mind.sanity:
                note = small("A typed `sanity` is for this roll alone: the sheet stays as it was.") * bool(person.id)
                person = person.model_copy(
                    update={"mind": Mind(sanity=self.sanity), "mind_as_told": None, "untold": []}
                )
            is_untold = account.secret and not (person.is_npc or note or is_stand_in(person))
            known = person.known_mind.model_copy(deep=True)
            toll = self._check(account, person)
            account.say_of(person, note)
            if is_untold and toll != Toll():
                person.mind_as_told, tolls[person.id] = known, toll
                person.untold.append(toll)
        reveal = RevealSanity(card=Card(text=lines(*whole.public)), tolls=tolls)
        whole.tell(Button(label="Reveal", action=reveal, once=True))

    def _check(self, account: Account, person: Investigator) -> Toll:
        on_success, on_failure = _read_losses(self.loss)
        mind = person.mind if account.secret else person.known_mind
        # A check on which nothing hangs would be a free way to sound out the true score.
        tested = mind if on_success == on_failure else person.mind
        chance = Chance("Sanity", tested.sanity).plus("modifier", self.modifier)
        face = account.dice.roll(100)
        passed = face <= chance.total
        loss = roll_amount(on_success if passed else on_failure, account.dice)

        did = f"{'**passes**' if passed else '**fails**'} "
        lost = f"and loses **{loss.total}** Sanity"
        scores = f"{lost}: {mind.sanity} → **{max(0, mind.sanity - loss.total)}**"
        in_full = f"{person.gm_name} {did}{scores if loss.total else 'a Sanity check.'}"
        if person.is_npc or (account.secret and loss.total):
            account.say(f"{person} {did}{'a Sanity check' if person.is_npc else lost}.", in_full)
        else:
            account.say(in_full)
        working = dotted(rolled(chance, face), loss.dice)
        if person.is_npc or is_stand_in(person) or not account.turn.has_gm:
            account.show_working(working, person)
        else:
            # The die would show where the true score lies, and to hide it only after a secret loss would betray one.
            known = Chance("Sanity", mind.sanity).plus("modifier", self.modifier).working
            account.public.append(small(dotted(known * (not account.secret), loss.dice)))
            account.keep_working(person.gm_name, working)
        return self._take_toll(account, person, mind, loss.total)

    def _take_toll(self, account: Account, person: Investigator, mind: Mind, loss: int) -> Toll:
        game, toll = account.turn.game, Toll(lost=loss)
        reckoning = _lose(game, mind, loss)
        idea = self.idea or (None if is_stand_in(person) else person.roll_against("INT"))
        if not mind.sanity:
            toll.insanity = "permanent"
            account.say_of(person, "**Permanent insanity**: no Sanity is left.")
        elif loss >= RULES.temporary_loss and _temporary(account, person, idea):
            toll.insanity = "temporary"
        if reckoning:
            toll.insanity, months = "indefinite", roll_amount(RULES.indefinite_months, account.dice_of(person))
            # Its figures may count other secret losses, which revealing this one must not tell.
            told = f"**Indefinite insanity**: {reckoning}. Months: {months}"
            if account.secret and not person.is_npc:
                account.say(f"**Indefinite insanity**. Months: {months}", told)
            else:
                account.say_of(person, told)
        mind.worsen(toll.insanity)
        if self.mythos and toll.insanity in ("temporary", "indefinite"):
            toll.mythos = _glimpse_the_mythos(mind)
            account.say_of(person, f"{MYTHOS} +{toll.mythos}, so Sanity can be at most {mind.most_sanity}.")
        if mind is not person.mind:
            self._take_true_toll(replace(account, unseen=True), person, toll)
        return toll

    def _take_true_toll(self, account: Account, person: Investigator, toll: Toll) -> None:
        """With what was lost in secret, an open loss may do more than the table sees."""
        reckoning = _lose(account.turn.game, person.mind, toll.lost)
        person.mind.worsen(toll.insanity)
        if self.mythos and (toll.mythos or reckoning):
            _glimpse_the_mythos(person.mind)
        if reckoning and toll.insanity != "indefinite":
            months = roll_amount(RULES.indefinite_months, account.dice)
            account.say(f"In secret, **indefinite insanity**: {reckoning}. Months: {months}")
        if untold := untold_sanity(person):
            account.footnote(dotted(untold, "Reveal is in `/gm inbox`"))


class RevealSanity(Reveal):
    """The players' sheets catch up with this check, and with no other that is still secret."""

    tolls: dict[int, Toll] = {}
    # On a button from before tolls were kept apart: the sheets that catch up with everything.
    ids: tuple[int, ...] = ()

    def resolve(self, turn: Turn) -> None:
        news = []
        for sheet in turn.game.all(Investigator):
            if sheet.id in self.ids:
                sheet.mind_as_told, sheet.untold = None, []
            if (toll := self.tolls.get(sheet.id)) and toll in sheet.untold:
                before = f"{sheet.known_mind.sanity} → "
                _tell_toll(sheet, toll)
                news.append(f"{sheet}: {state_of(sheet.known_mind, before)}")
        if self.tolls and not news:
            raise Refusal("That check has been undone or overruled. `/gm screen` shows everyone's Sanity.")
        turn.tell(TABLE, lines(self.card.text, *news))


def _tell_toll(sheet: Investigator, toll: Toll) -> None:
    sheet.untold.remove(toll)
    known = sheet.known_mind
    known.set_sanity(known.sanity - toll.lost)
    known.worsen(toll.insanity)
    if toll.mythos:
        _glimpse_the_mythos(known, toll.mythos)
    if not sheet.untold and known.sanity <= sheet.mind.sanity:
        sheet.mind_as_told = None
