"""Finding skills by name, and spending points on them."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated

from pulpbot.core import account
from pulpbot.core.messages import Button, Card
from pulpbot.core.options import Takes
from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.acting import InvestigatorAction
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.sheet import listed_skills
from pulpbot.systems.cthulhu.tables import BODY, CHARACTERISTIC_NAMES, CORE, KNACKS, MYTHOS, SKILLS
from pulpbot.words.names import key, words
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import clean_name, dotted, escape, lines, listed, one_line, quoted, small

BEST_SKILL = 99
MOST_SKILLS = 100
SKILL_LIST = Takes(1, 1500)

_SCORED = re.compile(r"[\s,;]*(?:and )?([^\d,;]*?)[\s:=]*([+-]?) ?([0-9]{1,3})(?![0-9]) ?%?[\s,;.]*")
_HEADING = re.compile(r"(^|(?<=[\d%,;.])) ?(skills?|attacks?|weapons) ?:(?! ?[+-]?\d)", re.IGNORECASE)
_DAMAGE_BONUS = re.compile(r"\b(?:damage bonus|db)[ :=]*(none|[+-]? ?[0-9]*d?[0-9]+)\b", re.IGNORECASE)
_DICE = re.compile(r"(\b|\d)d[0-9]|[0-9]/[0-9]", re.IGNORECASE)
# What a stat block lists beside its skills, by what people call it.
_FIGURES = {
    **dict.fromkeys(["san", "sanity", "sanitypoints"], "Sanity"),
    **dict.fromkeys(["hp", "hitpoints"], "HP"),
    **dict.fromkeys(["mp", "magicpoints"], "Magic points"),
    **dict.fromkeys(["armour", "armor"], "armour"),
    **dict.fromkeys(["move", "mov", "movement"], "Move"),
    **{key(name): name for name in [*CORE.rolls, "Age", "Build", "Damage", "Sanity loss", "SAN loss"]},
}


def _speciality(typed: str) -> str | None:
    """`language french` is Language (French), but Art History is a skill of its own."""
    first, *rest = words(typed) or ("",)
    skill = SKILLS.get(first.title())
    return clean_name(f"{skill.name} ({' '.join(rest).title()})") if skill and skill.speciality and rest else None


def find_skill(sheet: Investigator, typed: str) -> str:
    names = sheet.skill_names
    if not names.matches(typed) and (speciality := _speciality(typed)):
        return speciality
    return names.pick(typed, "skill")


def _skill_to_set(turn: Turn, sheet: Investigator, typed: str) -> str:
    """A monster may have skills that are on no list, such as Claw."""
    names = sheet.skill_names
    if sheet.is_npc and not names.called(typed):
        if (near := names.matches(typed)) and not _speciality(typed):
            turn.object(f"{quoted(typed)} would be a skill of its own. For {names.offer(near)}, type that in full.")
        return _speciality(typed) or clean_name(typed).title()
    name = find_skill(sheet, typed)
    if name in SKILLS and SKILLS[name].speciality and not sheet.is_npc:
        raise Refusal(f"{name} needs a speciality, as in `Language (French) 40` or `Art (Painting) 30`.")
    return name


@dataclass(frozen=True)
class SkillList:
    scores: dict[str, int]
    # Characteristics, Sanity and whatever else was listed that is no skill. The damage bonus is dice.
    figures: dict[str, int | str]
    # Tells of each skill that goes on the sheet under another name or score than was typed.
    note: str


def read_skills(turn: Turn, sheet: Investigator, typed: str) -> SkillList:
    """`Firearms 50, Notice +20` as the scores they come to."""
    text = _HEADING.sub(" ", one_line(typed).replace("−", "-").replace("–", "-"))
    figures: dict[str, int | str] = {"Damage bonus": bonus[1]} if (bonus := _DAMAGE_BONUS.search(text)) else {}
    text = re.sub(r"^[\s,;.]+", "", _DAMAGE_BONUS.sub(",", text, count=1))
    if _DICE.search(text):
        raise Refusal(
            "A sheet keeps each skill's one chance, as in `Claw 30`, and no dice. "
            "Give an attack's `damage` to `/coc strike`, and a Sanity `loss` to `/coc sanity`."
        )
    found = _SCORED.findall(text)
    if _SCORED.sub("", text) or not all(key(name) and name[-1] not in "/×*÷(" for name, _, _ in found):
        raise Refusal(f"Each skill in {quoted(typed)} needs a name and a score. Write `Firearms 50, Notice +20`.")
    given: dict[str, list[int]] = {}
    notes = []
    for entry in _SCORED.finditer(text):
        typed_name, sign, number = entry.groups()
        characteristic = next((each.name for each in CHARACTERISTIC_NAMES.called(typed_name)), None)
        if figure := characteristic or _FIGURES.get(key(typed_name)):
            if sign or figures.setdefault(figure, int(number)) != int(number):
                raise Refusal(f"{figure} is not a skill, and takes one plain number, as in `{figure} 12`.")
            continue
        name = _skill_to_set(turn, sheet, typed_name)
        if name not in KNACKS and "%" in text[entry.end() :] and not set(entry[0].lstrip(" ,;")) & set("%,;"):
            raise Refusal(
                f"Is {number} the score in {quoted(entry[0])}? Put a `%` after it, or take it out of the name."
            )
        score = sheet.skill(name) + int(sign + number) if sign else int(number)
        if score < 0 or (sign == "-" and name not in sheet.skills):
            raise Refusal(f"A minus takes points off. For a score, write `{escape(name)} {number}`.")
        given.setdefault(name, []).append(score)
        notes += [f"{quoted(typed_name)} counts as {escape(name)}."] * (key(typed_name) != key(name))
    if len(given | sheet.skills) > MOST_SKILLS:
        raise Refusal(f"A sheet holds at most {MOST_SKILLS} skills.")
    clashes = (
        f"{escape(name)} keeps the highest of {listed(each)}." for name, each in given.items() if len({*each}) > 1
    )
    return SkillList({name: max(each) for name, each in given.items()}, figures, small(" ".join([*notes, *clashes])))


def _buy(turn: Turn, sheet: Investigator, name: str, score: int) -> None:
    cost = score - sheet.skill(name)
    spent = sheet.points_spent.get(name, 0)
    best = BODY.gun_skill_cap if name in BODY.gun_skills else BEST_SKILL
    if name == MYTHOS:
        turn.object(f"Skill points cannot buy {MYTHOS}. The GM awards it with `/gm set`.")
    if cost > 0 and score > best:
        turn.object(f"Skill points take {escape(name)} to {best}% at most.")
    if cost < -spent:
        floor = sheet.skill(name) - spent
        turn.object(f"{escape(name)} starts at {floor}%. To add points, write them with a plus, as in `Notice +20`.")
    sheet.points_spent[name] = max(0, spent + cost)


def _points_left(sheet: Investigator) -> str:
    return f"Skill points left: **{sheet.points_left}**"


def _show_skills(turn: Turn, sheet: Investigator) -> None:
    occupation, free = (sheet.scores[name] * each for name, each in CORE.skill_points.items())
    points = lines(_points_left(sheet), small(f"From {occupation} (occupation) + {free} (any)"))
    text = lines(
        listed_skills(sheet) or "None raised yet.",
        points * (not sheet.is_npc),
        small("Raise some: `/coc skills skills:Drive 50, Notice +20`"),
    )
    others = Button(label="The other skills", action=ShowOtherSkills(who=sheet.name))
    turn.show(Card(title=f"{escape(sheet.name)}'s skills", text=text), others)


class ShowOtherSkills(InvestigatorAction):
    """Those still at their starting chance, best first."""

    def resolve(self, turn: Turn) -> None:
        sheet = self.actor(turn)
        others = sorted(name for name in sheet.skill_names.things if name not in sheet.skills)
        by_chance = groupby(sorted(others, key=sheet.skill, reverse=True), sheet.skill)
        text = lines(*(f"**{chance}%** {', '.join(names)}" for chance, names in by_chance))
        turn.show(Card(title=f"{escape(sheet.name)}'s other skills", text=text))


class SpendSkillPoints(InvestigatorAction):
    """With nothing to buy, it shows what has been bought."""

    skills: Annotated[str, SKILL_LIST, "Such as Firearms 50, Notice +20, Language (French) 30"] = ""

    def resolve(self, turn: Turn) -> None:
        sheet = self.actor(turn)
        if not self.skills:
            _show_skills(turn, sheet)
            return
        had, changes = sheet.points_left, []
        typed = read_skills(turn, sheet, self.skills)
        if typed.figures or not typed.scores:
            not_skills = listed(typed.figures) or "anything else"
            raise Refusal(f"This takes only skills, such as `Notice +20`. The GM changes {not_skills} with `/gm set`.")
        for name, score in typed.scores.items():
            changes.append(f"{escape(name)} {sheet.skill(name)} → **{score}%**")
            if not sheet.is_npc:
                _buy(turn, sheet, name, score)
            sheet.set_skill(name, score)
        if sheet.points_left < min(0, had):
            turn.object(f"That costs {had - sheet.points_left} skill points, and {sheet} has {had} left.")
        left = small(_points_left(sheet)) * (not sheet.is_npc)
        account.answer(turn, account.figures(sheet, "**", sheet, lines(f"**: {dotted(*changes)}", typed.note, left)))
