"""First aid, doctors and hospitals."""

import math
from typing import Annotated

from pulpbot.core.account import UNSEEN, Line, Part, deed, figures, tell, working
from pulpbot.core.action import GMAction
from pulpbot.core.messages import Button
from pulpbot.core.options import Takes
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.figures.body import RECOVERY
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.systems.crimefighters.people.outcomes import health_line
from pulpbot.systems.crimefighters.people.purse import charge, purses
from pulpbot.systems.crimefighters.people.wounds import Wounds
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, dotted, escape
from pulpbot.words.units import DAY, HOUR, show_seconds
from pulpbot.world.clock import PassTime
from pulpbot.world.options import ANYONE, SEVERAL, Who
from pulpbot.world.sheets import find_sheet, find_sheets

_Patients = Annotated[str, SEVERAL, "The patients"]
_DOLLARS = Takes(0, 10_000)


def rest_needed(wounds: Wounds) -> int:
    """Seconds, once treated. The two tracks heal side by side."""
    tracks = {"lethal": wounds.lethal, "bruises": wounds.bruises}
    return max(0, *(lost * RECOVERY.hours[name] * HOUR - wounds.banked.get(name, 0) for name, lost in tracks.items()))


def _report(turn: Turn, patient: Character, news: Part = "", bill: str = "") -> None:
    rest = 0 if patient.wounds.dead else rest_needed(patient.wounds)
    outlook = f"Healed after {show_seconds(rest)} of rest." * (rest > 0)
    tell(turn, news, working(patient, bill), health_line(patient), working(patient, outlook))


def _check_alive(patient: Character) -> None:
    if patient.wounds.dead:
        raise Refusal(f"{patient.gm_name} is dead. Only the GM can take that back, with `/undo` or `/gm set`.")


def _bill(turn: Turn, patient: Character, fee: int, terms: str = "") -> str:
    if patient.is_npc or not fee:
        return ""
    charge(turn, patient, fee)
    return dotted(f"Fee **${fee:,}**{terms}", purses(patient))


def tends(medic: Character, patient: Character, act: str) -> Line:
    """It is seen if the patient is, whoever does it."""
    return deed(patient, deed(medic, medic, instead=UNSEEN), f" {act}")


class MedicalAction(CharacterAction):
    target: Annotated[str | None, ANYONE, "The patient; the medic if left out"] = None
    who: Annotated[Who, "The medic; yours if left out"] = None

    def medic_and_patient(self, turn: Turn) -> tuple[Character, Character]:
        medic = self.able_actor(turn)
        patient = find_sheet(turn, Character, self.target) if self.target else medic
        patient.need_present(turn)
        if not medic.knows("Medical"):
            turn.object(f"{escape(medic.name)} lacks the Medical skill. The GM can send for a doctor: `/heal doctor`.")
        # Whether an NPC still lives is for the GM to tell.
        if turn.is_gm or not patient.is_npc:
            _check_alive(patient)
        patient.wounds.times_tended += 1
        return medic, patient


class Treat(MedicalAction):
    fight_seconds = RECOVERY.treatment_seconds
    fight_doing = "giving first aid"

    def resolve(self, turn: Turn) -> None:
        medic, patient = self.medic_and_patient(turn)
        wounds, was_down = patient.wounds, patient.down
        if not (patient.is_private or wounds.bleeding or wounds.incapacitated):
            raise Refusal(f"{patient} is neither bleeding nor incapacitated. Rest does the rest: `/rules healing`.")
        wounds.treat()
        whose = "their own" if patient is medic else f"{patient}'s"
        up = f" {patient} is back on their feet." * (was_down and not patient.down)
        tell(turn, tends(medic, patient, f"**treats** {whose} wounds.{up}"))
        _report(turn, patient)


class SeeDoctor(GMAction):
    who: _Patients
    fee: Annotated[int, _DOLLARS, "Dollars each, $5 to $50 by the book; $5 if left out"] = RECOVERY.doctor_fee.usual

    def resolve(self, turn: Turn) -> None:
        for patient in find_sheets(turn, Character, self.who):
            _check_alive(patient)
            bill = _bill(turn, patient, self.fee)
            patient.wounds.treat()
            _report(turn, patient, figures(patient, "A doctor **treats** ", patient, "."), bill)


class Admit(GMAction):
    """Paid in advance. The patient then rests, whatever everyone else is doing."""

    who: _Patients
    days: Annotated[int | None, Takes(1, 365), "Until healed if left out"] = None
    rate: Annotated[int, _DOLLARS, "Dollars a day, $20 to $50 by the book; $20 if left out, 0 for bed rest at home"] = (
        RECOVERY.hospital_day.usual
    )

    def resolve(self, turn: Turn) -> None:
        longest = max(self._admit(turn, patient) for patient in find_sheets(turn, Character, self.who))
        skip = PassTime(amount=f"{longest} days", activity="rest")
        button = Button(label=f"Pass {counted(longest, 'day')}", action=skip, once=True)
        turn.show("Let everyone rest until the stay is over?", button)

    def _admit(self, turn: Turn, patient: Character) -> int:
        _check_alive(patient)
        if "hospitalized" in patient.effects:
            turn.object(f"{patient.gm_name} is already in hospital.")
        days = self.days or math.ceil(rest_needed(patient.wounds) / DAY)
        if not days:
            raise Refusal(f"{patient.gm_name} is unhurt. To admit them all the same, add `days:1`.")
        bill = _bill(turn, patient, days * self.rate, f", at ${self.rate:,} a day")
        patient.wounds.treat()
        patient.effects.start("hospitalized", days * DAY)
        _report(turn, patient, figures(patient, patient, f" is in hospital for **{counted(days, 'day')}**."), bill)
        return days


class Discharge(GMAction):
    who: _Patients

    def resolve(self, turn: Turn) -> None:
        for patient in find_sheets(turn, Character, self.who):
            if "hospitalized" not in patient.effects:
                raise Refusal(f"{patient.gm_name} is not in hospital. `/heal hospital` admits them.")
            patient.effects.end("hospitalized")
            _report(turn, patient, figures(patient, patient, " leaves hospital."))
