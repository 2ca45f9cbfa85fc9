"""What a character has left to spend on skills."""

from pulpbot.systems.crimefighters.figures.basics import SKILLS, Budget
from pulpbot.systems.crimefighters.people.person import Person
from pulpbot.words.text import counted, dotted

# The `free_with` of a language that was chosen with a free pick.
CHOSEN = "choice"


def points_left(character: Person) -> dict[Budget, int]:
    left: dict[Budget, int] = {"mental": character.mental_aptitude, "agility": character.agility}
    for learned in character.skills:
        left[SKILLS[learned.skill].budget] -= learned.paid
    return left


def languages_granted(character: Person) -> int:
    return sum(SKILLS[learned.skill].free_languages for learned in character.skills)


def free_languages(character: Person) -> int:
    return max(0, languages_granted(character) - sum(learned.free_with == CHOSEN for learned in character.skills))


def budgets_line(character: Person) -> str:
    """Nothing, once it has all been spent."""
    left, languages = points_left(character), free_languages(character)
    points = ", ".join(f"{points} {budget}" for budget, points in left.items())
    return dotted(f"Skill points: {points}" * any(left.values()), counted(languages, "free language") * (languages > 0))
