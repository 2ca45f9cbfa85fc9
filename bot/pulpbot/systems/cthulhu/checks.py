"""Skill checks, characteristic rolls and the resistance table."""

import re
from typing import Literal

from pulpbot.game.chance import Chance
from pulpbot.game.names import key
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import find_sheet
from pulpbot.game.text import dotted, escape, one_line
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.acting import InvestigatorRoll, need_sheet, on_their_feet
from pulpbot.systems.cthulhu.amounts import plain_number
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.skills import find_skill
from pulpbot.systems.cthulhu.tables import CHARACTERISTIC_NAMES, CORE

Outcome = Literal["impale", "success", "failure"]

SHOT_VERDICTS = {"impale": "**impale**", "success": "**hit**", "failure": "**miss**"}

_CHARACTERISTICS = {key(name): each.name for each in CORE.characteristics for name in (each.name, each.long)}


def outcome_of(face: int, chance: int) -> Outcome:
    if face * CORE.impale_share <= chance:
        return "impale"
    return "success" if face <= chance else "failure"


def rolled(chance: Chance, face: int) -> str:
    return dotted(chance.working, f"rolled {face}")


def rating(turn: Turn, person: Investigator, typed: str) -> Chance:
    """A skill, `Idea`, `DEX x3`, or a typed chance such as `45` or `Notice 45`."""
    text = one_line(typed)
    times = re.fullmatch(r"([a-z]+?) ?(?:[x×*] ?([0-9]{1,2}))?", text.lower())
    if times and (name := _CHARACTERISTICS.get(times[1])):
        need_sheet(turn, person, "skill:45")
        multiple = int(times[2] or CORE.roll_multiple)
        return Chance(f"{name} × {multiple}", person.scores[name] * multiple)
    if given := re.fullmatch(r"([^\d+-]{0,40}?)[ :]*([0-9]{1,3}) ?%?", text):
        return Chance(escape(given[1]) or "Skill", int(given[2]))
    need_sheet(turn, person, "skill:45")
    if text.title() in CORE.rolls:
        return Chance(text.title(), person.roll_against(CORE.rolls[text.title()]))
    skill = find_skill(person, text)
    return Chance(escape(skill), person.skill(skill))


class RollSkillCheck(InvestigatorRoll):
    skill: str

    def resolve(self, turn: Turn) -> None:
        people = on_their_feet(self.actors(turn))
        whole = self.open_account(turn, people)
        for person in people:
            account = whole.among(person)
            chance = rating(turn, person, self.skill).plus("modifier", self.modifier)
            face = account.dice.roll(100)
            outcome = outcome_of(face, chance.total)
            verdict = {"impale": "**success**, an **impale**", "success": "**success**", "failure": "**failure**"}
            told = f"'s {chance.source} check: {verdict[outcome]}"
            account.say(f"{person}{told}", f"{person.gm_name}{told}")
            account.show_working(rolled(chance, face), person)
        whole.tell()


def resistance(active: int, passive: int) -> Chance:
    return Chance("Base", CORE.resistance_even).plus(
        f"{active} against {passive}:", CORE.resistance_step * (active - passive)
    )


class RollResistance(InvestigatorRoll):
    # Each is a number, or a characteristic of its side.
    active: str
    passive: str
    against: str | None = None

    def resolve(self, turn: Turn) -> None:
        person = self.actor_or_stand_in(turn)
        opponent = find_sheet(turn, Investigator, self.against) if self.against else None
        active, passive = plain_number(self.active), plain_number(self.passive)
        if active is None:
            name = CHARACTERISTIC_NAMES.pick(self.active, "characteristic").name
            need_sheet(turn, person, "active:13")
            active = person.scores[name]
        if passive is None:
            name = CHARACTERISTIC_NAMES.pick(self.passive, "characteristic").name
            if opponent is None:
                raise Refusal(f"Whose {name}? Add `against:Ghoul`, or type the number: `passive:15`.")
            passive = opponent.scores[name]
        account = self.open_account(turn, [person]).among(person)
        chance = resistance(active, passive).plus("modifier", self.modifier)
        # Rolled even when the result is certain: a die left out would tell the table how far apart the scores are.
        face = account.dice.roll(100)
        verdict = "**overcomes**" if face <= chance.total else "**fails** to overcome"
        account.say(f"{person} {verdict} {opponent if opponent and not opponent.hidden else 'the resistance'}.")
        certain = "" if 0 < chance.total < 100 else "automatic"
        account.show_working(dotted(rolled(chance, face), certain), person, opponent)
        account.tell()
