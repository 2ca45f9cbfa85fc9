"""Changes of place and posture, which attackers do not see until the next second."""

from pulpbot.core.account import does, tell
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.combat.aim import COVER_NAMES
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.fight.steps import Step
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.text import escape
from pulpbot.words.units import show_feet


def move(turn: Turn, fight: Fight, character: Character, step: Step) -> None:
    fighter = fight.enlist(character)
    # One can lie behind cover, so neither of those undoes the other.
    if step.verb != "prone":
        fight.forget("cover", about=[character.id])
    if step.verb != "cover":
        fighter.stance.pop("prone", None)
        fighter.prone = step.verb == "prone"
    match step.verb:
        case "prone":
            done = "goes prone"
        case "stand":
            done = "gets up"
        case "cover":
            fighter.cover, done = step.cover, f"takes {COVER_NAMES[step.cover]}"
        case "flee":
            fighter.cover, fighter.absent, done = "none", "fled", "**gets away**"
        case "surrender":
            fighter.cover, fighter.absent, done = "none", "surrendered", "**surrenders**"
        case _:
            fighter.cover, done = "none", _run(turn, fight, character, step)
    tell(turn, does(character, f"{done}."))


def _run(turn: Turn, fight: Fight, character: Character, step: Step) -> str:
    if target := turn.game.get(Character, step.target):
        fight.bring_together(character, target)
        return f"reaches {target}"
    if step.way:
        feet = step.ground(character)
        fight.shift(turn.game, character, feet if step.way == "back" else -feet)
        return f"runs {show_feet(feet)} {step.way}"
    return f"finishes: {escape(step.words)}" if step.words and not character.is_npc else "runs"
