"""Whether a hero has the skills, or the help, that a deed takes."""

from collections.abc import Sequence

from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.names import key
from pulpbot.words.text import escape, lines, listed, small
from pulpbot.world.sheets import known_sheets


def need_skills(turn: Turn, actor: Character | None, skills: Sequence[str], doing: str) -> None:
    """Only heroes are held to their lists: an NPC can do whatever the GM says."""
    if actor and not actor.is_npc and (lacking := [skill for skill in skills if not actor.knows(skill)]):
        remedy = small(f"Buy it with `/character learn skill:{lacking[0]}`, or ask the GM to allow it.")
        turn.object(lines(f"{escape(actor.name)} lacks {listed(lacking)}, which {doing.lower()} takes.", remedy))


def need_helper(turn: Turn, actor: Character | None, skill: str, doing: str) -> None:
    heroes = [hero for hero in known_sheets(turn, Character) if not hero.is_npc and not hero.hindrance(turn.game)]
    if skill and actor and not actor.is_npc and not any(hero.knows(skill) for hero in heroes):
        turn.object(f"{doing} needs someone with {skill}, and no hero has it. The GM can allow it if an expert helps.")


def need_language(turn: Turn, actor: Character | None, language: str) -> None:
    if language and actor and not actor.is_npc and all(key(each.detail) != key(language) for each in actor.skills):
        name = escape(language)
        turn.object(f"{escape(actor.name)} does not speak {name}. Buy it: `/character learn skill:Language {name}`.")
