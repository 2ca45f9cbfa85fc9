"""What people type into /check: the skill, the class and the details."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from pulpbot.core.options import Takes
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.figures.basics import LANGUAGES, SKILLS
from pulpbot.systems.crimefighters.figures.checks import CHECKS, Case, Check, Detail, Extra, extras_of
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.person import ATTRIBUTES
from pulpbot.words.names import Names, has_words, is_typo, key, plain_names, split_list
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import listed, one_line, quoted
from pulpbot.world.sheets import active_sheet

SEARCH = "Search"
PANEL_SEARCH = "Search for a secret panel"
_ARTICLES = ("a", "an", "the", "with")
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
# What may follow a name and change its meaning: `/2`, `-10`, `x2`, `½`.
_SHIFTED = re.compile(r"\s*(\bx\s*\d|[-+−/*×÷]?\s*[\d½¼¾]|[+/*×÷]).*", re.DOTALL)

_SPELLINGS = {
    SEARCH: ("searching",),
    PANEL_SEARCH: ("secret panel", "secret door", "secret passage", "secret exit"),
    **{name: check.also for name, check in CHECKS.items()},
    **{name: skill.also for name, skill in SKILLS.items() if name not in CHECKS},
}


def check_names(first: Sequence[str] = ()) -> Names[str]:
    return Names(sorted(_SPELLINGS, key=lambda name: name not in first), lambda name: [name, *_SPELLINGS[name]])


def read_check(typed: str) -> str:
    names = check_names()
    bare, shifted = _SHIFTED.subn("", typed)
    if attribute := next((field for field in (*ATTRIBUTES, "accuracy") if key(field) == key(bare)), None):
        raise Refusal(f"{quoted(bare)} is an attribute, not a skill. Roll against it: `/roll d100<={attribute}`.")
    if shifted and key(bare):
        raise Refusal(
            f"{quoted(typed)} is more than a skill's name. Give the rest as an option, such as `level:4`, "
            "`modifier:-10` or `chance:30`."
        )
    if len(found := names.matches(typed)) == 1:
        return found[0]
    a_language = re.match(r"\W*language\b", typed, re.IGNORECASE) or plain_names(LANGUAGES).matches(typed)
    return "Language" if a_language and not found else names.pick(typed, "skill")


def read_level(typed: str, highest: int) -> int:
    tidy = one_line(unicodedata.normalize("NFKC", typed)).upper()
    tidy = re.sub(r"^(CLASS|LEVEL)", "", tidy).strip(" .#:")
    level = NUMERALS.index(tidy) + 1 if tidy in NUMERALS else int(tidy) if tidy.isdecimal() else 0
    if not 1 <= level <= highest:
        raise Refusal(f"{quoted(typed)} is not a level from 1 to {highest}. Write `level:4` or `level:IV`.")
    return level


def detail_names(check: Check) -> Names[Detail]:
    return Names([*check.cases, *extras_of(check)], lambda detail: [detail.name, *detail.also])


def _details_in(check: Check, part: str) -> list[Detail]:
    """One detail, or several with only spaces between them."""
    names = detail_names(check)
    if not names.things:
        raise Refusal(f"{check.name} has no `details`. Shift its chance with `modifier`, as in `modifier:-10`.")
    if names.matches(part):
        return [names.pick(part, "detail")]
    # Whole words only: the `a` of `a drill` is no acid.
    by_word = [names.first_to_fit(word, has_words, is_typo) for word in part.split() if key(word) not in _ARTICLES]
    if by_word and all(len(found) == 1 for found in by_word):
        return [found[0] for found in by_word]
    known = listed((f"`{detail.name}`" for detail in names.things), "or")
    raise Refusal(f"{check.name} has no detail called {quoted(part)}. Give {known}.")


def read_details(check: Check, typed: str) -> tuple[Case | None, list[Extra]]:
    parts = split_list(re.sub(r"(?<!\d)\+|[&/]", ",", typed))
    details = list(dict.fromkeys(detail for part in parts for detail in _details_in(check, part)))
    cases = [detail for detail in details if isinstance(detail, Case)]
    extras = [detail for detail in details if isinstance(detail, Extra)]
    _refuse_rivals(cases)
    for group in dict.fromkeys(extra.group for extra in extras if extra.group):
        _refuse_rivals([extra for extra in extras if extra.group == group])
    return next(iter([*cases, *check.cases]), None), extras


def _refuse_rivals(details: Sequence[Detail]) -> None:
    if len(details) > 1:
        raise Refusal(f"{listed(f'`{detail.name}`' for detail in details)} rule each other out. Give one of them.")


def _suggest_skills(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    """The caller's own come first."""
    hero = active_sheet(asker)
    own = [learned.skill for learned in hero.skills] if isinstance(hero, Character) else []
    return check_names(first=own).nearest(typed)


def _suggest_classes(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [numeral for numeral in NUMERALS if numeral.startswith(typed.strip().upper())]


def _suggest_details(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    """Completes the last of a list."""
    check = CHECKS.get(read_check(options.get("skill") or ""))
    earlier, comma, last = typed.rpartition(",")
    start = f"{earlier}{comma} " * bool(comma)
    return [start + detail.name for detail in detail_names(check).nearest(last)] if check else []


CHECK_NAMES = Takes(suggest=_suggest_skills)
CLASSES = Takes(suggest=_suggest_classes)
DETAILS = Takes(suggest=_suggest_details)
