"""Recovery, mysterious powers and hazards."""

from collections.abc import Callable, Sequence
from functools import partial

from pulpbot.systems.crimefighters.figures.basics import COMBAT
from pulpbot.systems.crimefighters.figures.body import HAZARDS, POWERS, RECOVERY, Dose
from pulpbot.systems.crimefighters.figures.checks import packed_risk
from pulpbot.systems.crimefighters.people.person import ATTRIBUTES
from pulpbot.systems.crimefighters.powers.using import terms
from pulpbot.words.text import dotted, listed
from pulpbot.words.units import HOUR, show_seconds


def _every(process: str) -> str:
    hours = RECOVERY.hours[process]
    return "`1 HP an hour`" if hours == 1 else f"`1 HP every {show_seconds(hours * HOUR)}`"


def _terms(power: str) -> list[str]:
    return [f"**Takes:** {terms(POWERS.each[power])}"]


def _dose(name: str, dose: Dose) -> str:
    scores = listed(ATTRIBUTES[attribute] for attribute in dose.resisted_by)
    resisted = f"resist on {'the average of ' * (len(dose.resisted_by) > 1)}{scores}" if scores else "no roll"
    return f"**{name.title()}** {dotted(resisted, f'`{dose.lasts}` {dose.unit}')}"


TABLES: dict[str, Callable[[], Sequence[str]]] = {
    **{f"{power} terms": partial(_terms, power) for power, figures in POWERS.each.items() if terms(figures)},
    "confusion": lambda: [f"`{row.span}` {row.does}" for row in POWERS.confusion.rows],
    "healing": lambda: [f"{_every('bruises')} hand-to-hand wounds", f"{_every('lethal')} lethal wounds, once treated"],
    "bleeding": lambda: [f"{_every('bleeding')} until treated", f"{_every('strain')} of exertion, until healed"],
    "willpower": lambda: [f"`{points} an hour` of {how}" for how, points in RECOVERY.willpower_an_hour.items()],
    "medical fees": lambda: [
        f"`${RECOVERY.doctor_fee.span}` a doctor",
        f"`${RECOVERY.hospital_day.span}` a hospital day",
    ],
    "drugs": lambda: [_dose(name, dose) for name, dose in HAZARDS.drugs.items()],
    "acid": lambda: [f"`{dice}` {strength}" for strength, dice in HAZARDS.acid.items()],
    "jolt": lambda: [
        f"`{loose}%` {COMBAT.explosives[name].name}, or `{packed_risk(name)}%` packed"
        for name, loose in HAZARDS.loose_jolt.items()
    ],
}
