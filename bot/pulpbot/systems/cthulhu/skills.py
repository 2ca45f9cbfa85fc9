"""Finding skills by name, and spending points on them."""

import re
from itertools import groupby

from pulpbot.game.messages import TABLE, Button, Card
from pulpbot.game.names import key, words
from pulpbot.game.refusal import Refusal
from pulpbot.game.text import clean_name, dotted, escape, lines, one_line, quoted, small
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.acting import InvestigatorAction
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.sheet import listed_skills
from pulpbot.systems.cthulhu.tables import BODY, CORE, MYTHOS, SKILLS

BEST_SKILL = 99
MOST_SKILLS = 100

_SCORED = re.compile(r"[\s,;]*(?:and )?([^\d,;]*?)[\s:=]*([+-]?) ?([0-9]{1,3})(?![0-9]) ?%?[\s,;.]*")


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


def _skill_to_set(sheet: Investigator, typed: str) -> str:
    """A monster may have skills that are on no list, such as Claw."""
    if sheet.is_npc and not sheet.skill_names.matches(typed):
        return _speciality(typed) or clean_name(typed).title()
    name = find_skill(sheet, typed)
    if name in SKILLS and SKILLS[name].speciality:
        raise Refusal(f"{name} needs a speciality, as in `Language (French) 40` or `Art (Painting) 30`.")
    return name


def read_skills(sheet: Investigator, typed: str) -> dict[str, int]:
    """`Firearms 50, Notice +20` as the scores they come to."""
    text = one_line(typed)
    found = _SCORED.findall(text)
    if _SCORED.sub("", text) or not all(key(name) for name, _, _ in found):
        raise Refusal(f"Each skill in {quoted(typed)} needs a name and a score. Write `Firearms 50, Notice +20`.")
    scores = {}
    for typed_name, sign, number in found:
        name = _skill_to_set(sheet, typed_name)
        scores[name] = max(0, sheet.skill(name) + int(sign + number)) if sign else int(number)
    if len(scores | sheet.skills) > MOST_SKILLS:
        raise Refusal(f"A sheet holds at most {MOST_SKILLS} skills.")
    return scores


def renamings(sheet: Investigator, typed: str) -> str:
    """Tells of each skill that goes on the sheet under another name than was typed."""
    names = {name: _skill_to_set(sheet, name) for name, _, _ in _SCORED.findall(one_line(typed))}
    changed = (f"{quoted(given)} counts as {escape(name)}." for given, name in names.items() if key(given) != key(name))
    return small(" ".join(changed))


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

    skills: str = ""

    def resolve(self, turn: Turn) -> None:
        sheet = self.actor(turn)
        if not self.skills:
            _show_skills(turn, sheet)
            return
        had, changes = sheet.points_left, []
        scores, renamed = read_skills(sheet, self.skills), renamings(sheet, self.skills)
        for name, score in scores.items():
            changes.append(f"{escape(name)} {sheet.skill(name)} → **{score}%**")
            if not sheet.is_npc:
                _buy(turn, sheet, name, score)
            sheet.set_skill(name, score)
        if sheet.points_left < min(0, had):
            turn.object(f"That costs {had - sheet.points_left} skill points, and {sheet} has {had} left.")
        if sheet.is_npc:
            turn.show(lines(f"**{sheet.gm_name}**: {dotted(*changes)}", renamed))
        else:
            turn.tell(TABLE, lines(f"**{sheet}**: {dotted(*changes)}", renamed, small(_points_left(sheet))))
