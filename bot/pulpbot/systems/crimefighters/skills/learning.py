"""Learning and forgetting skills, and what each costs."""

import re
from string import capwords
from typing import Annotated, Any

from pulpbot.core.account import figures, tell, working
from pulpbot.core.options import Takes
from pulpbot.core.turn import Asker, Turn
from pulpbot.systems.crimefighters.figures.basics import LANGUAGES, SKILLS, Skill
from pulpbot.systems.crimefighters.people.budgets import (
    CHOSEN,
    budgets_line,
    free_languages,
    languages_granted,
    points_left,
)
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.systems.crimefighters.people.person import Learned
from pulpbot.words.names import Names, key, plain_names, split_list
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import clean_name, counted, escape, listed, quoted
from pulpbot.world.options import Who

SKILL_NAMES = Names(list(SKILLS.values()), lambda skill: [skill.name, *skill.also])
LANGUAGE = SKILLS["Language"]
MOST_SKILLS = 60


def read_skill(typed: str) -> tuple[Skill, str]:
    """`judo`, `Language (French)`, `french` or `medical: surgery`, as the skill and its detail."""
    if match := re.fullmatch(r"\W*(lang(?:uages?)?|medical|medicine)\b\W*([^\W\d]\D*?)[\s).]*", typed, re.IGNORECASE):
        if [other for other in SKILL_NAMES.called(match[2]) if other.name not in ("Medical", "Language")]:
            raise Refusal(f"{quoted(typed)} names two skills. Put a comma between them: `skill:Medical, Judo`.")
        return SKILL_NAMES.pick(match[1], "skill"), capwords(clean_name(match[2]))
    if not SKILL_NAMES.matches(typed) and len(found := plain_names(LANGUAGES).matches(typed)) == 1:
        return LANGUAGE, found[0]
    return SKILL_NAMES.pick(typed, "skill"), ""


def _held(character: Character, skill: str, detail: str) -> Learned | None:
    same = (learned for learned in character.skills if learned.skill == skill)
    return next((learned for learned in same if skill != LANGUAGE.name or key(learned.detail) == key(detail)), None)


def price_for(character: Character, skill: Skill) -> int:
    """What it takes from the budget, counting the refund for an extra that was already bought."""
    if skill is LANGUAGE:
        return 0 if free_languages(character) else skill.cost
    return skill.cost - sum(held.paid for extra in _extras(skill) if (held := _held(character, *extra)))


def _extras(skill: Skill) -> list[tuple[str, str]]:
    return [(name, "") for name in skill.free_skills] + [(LANGUAGE.name, name) for name in skill.languages]


def _learn(character: Character, skill: Skill, detail: str = "") -> str:
    """Returns what was gained, in words."""
    name = escape(character.name)
    if skill is LANGUAGE and not detail:
        raise Refusal("Say which language, as in `/character learn skill:Language French`.")
    if held := _held(character, skill.name, detail):
        raise Refusal(f"{name} already has {held}.")
    if len(character.skills) >= MOST_SKILLS:
        raise Refusal(f"A character can have at most {MOST_SKILLS} skills.")
    price = price_for(character, skill)
    learned = Learned(skill=skill.name, detail=detail, paid=skill.cost)
    if skill is LANGUAGE and not price:
        learned.paid, learned.free_with = 0, CHOSEN
    extras = [Learned(skill=name, detail=detail, free_with=skill.name) for name, detail in _extras(skill)]
    bought_before = [_held(character, extra.skill, extra.detail) for extra in extras]
    character.skills = [*(held for held in character.skills if held not in bought_before), learned, *extras]
    free = [*map(str, extras), counted(skill.free_languages, "language") * (skill.free_languages > 0)]
    with_it = f", with {listed(filter(None, free))} free" * any(free)
    return f"**{learned}** ({learned.paid or 'free'}{with_it})"


def learn_all(turn: Turn, character: Character, wanted: list[tuple[Skill, str]]) -> list[str]:
    """Dearest first, so that whatever comes free with one of them is free in any order of asking."""
    extras = {extra for skill, _ in wanted for extra in _extras(skill)}
    once = {(skill.name, key(detail)): (skill, detail) for skill, detail in wanted}.values()
    bought = [(skill, detail) for skill, detail in once if (skill.name, detail) not in extras]
    had = points_left(character)
    gains = [_learn(character, *each) for each in sorted(bought, key=lambda each: -each[0].cost)]
    for budget, left in points_left(character).items():
        if left < min(0, had[budget]) and not character.is_npc:
            names = [skill.name for skill, _ in bought if skill.budget == budget]
            cost = f"{listed(names)} cost{'s' * (len(names) == 1)} {had[budget] - left} {budget} points"
            turn.object(f"{cost}, and {escape(character.name)} has {had[budget]} left. Nothing was bought.")
    return gains


def announce_gains(turn: Turn, character: Character, gains: list[str]) -> None:
    """Only heroes have budgets."""
    budgets = budgets_line(character) * (not character.is_npc)
    tell(turn, figures(character, character, f" learns {listed(gains)}."), working(character, budgets))


def _suggest_skills(asker: Asker, typed: str, options: dict[str, Any]) -> list[tuple[str, str]]:
    skills = [(skill.name, skill) for skill in SKILL_NAMES.nearest(typed) if skill is not LANGUAGE]
    skills += [(name, LANGUAGE) for name in plain_names(f"Language {name}" for name in LANGUAGES).nearest(typed)]
    return [(f"{name} ({skill.cost} {skill.budget})", name) for name, skill in skills]


class LearnSkill(CharacterAction):
    skill: Annotated[str, Takes(suggest=_suggest_skills), "One or several, such as Judo, Stealth, Language French"]

    def resolve(self, turn: Turn) -> None:
        character = self.actor(turn)
        wanted = [read_skill(typed) for typed in split_list(self.skill) or [self.skill]]
        announce_gains(turn, character, learn_all(turn, character, wanted))


class ForgetSkill(CharacterAction):
    gm_only = True

    who: Annotated[Who, "Whose it is"] = None
    skill: Annotated[str, Takes(suggest=_suggest_skills), "The skill"]

    def resolve(self, turn: Turn) -> None:
        character = self.actor(turn)
        skill, detail = read_skill(self.skill)
        held = _held(character, skill.name, detail)
        if held is None:
            raise Refusal(f"{character.gm_name} does not have that. Skills: {listed(character.skills) or 'none'}.")
        character.skills = [other for other in character.skills if other is not held and other.free_with != skill.name]
        chosen = [learned for learned in character.skills if learned.free_with == CHOSEN]
        lost = chosen[languages_granted(character) :]
        character.skills = [other for other in character.skills if other not in lost]
        also = f" With it goes {listed(lost)}." * bool(lost)
        turn.show(f"{character.gm_name} forgets **{held}** and has its {held.paid} points back.{also}")
