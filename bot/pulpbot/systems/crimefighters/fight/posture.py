"""Steps that change how someone stands, and not where."""

from pulpbot.systems.crimefighters.combat.aim import COVER_NAMES
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.fight.steps import Step
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.text import escape


def change_posture(fight: Fight, character: Character, step: Step) -> str:
    """Returns what to tell."""
    fighter = fight.enlist(character)
    # One can lie behind cover, so neither of those undoes the other.
    if step.verb != "prone":
        fight.forget("cover", about=[character.id])
    if step.verb != "cover":
        fighter.stance.pop("prone", None)
        fighter.prone = step.verb == "prone"
    match step.verb:
        case "prone":
            return "goes prone"
        case "stand":
            return "gets up"
        case "cover":
            fighter.cover = step.cover
            return f"takes {COVER_NAMES[step.cover]}"
        case "surrender":
            fighter.cover, fighter.absent = "none", "surrendered"
            return "**surrenders**"
    fighter.cover = "none"
    return f"finishes: {escape(step.words)}" if step.words and not character.is_npc else "runs"
