"""A fighter's last few seconds, kept as one letter to a second. A small letter is something the table did not see."""

from pulpbot.systems.crimefighters.fight.steps import Step
from pulpbot.systems.crimefighters.people.character import Character

SECONDS_KEPT = 8

IDLE, BUSY, DOWN = ".", "B", "X"
WORDS = {
    "F": "fire",
    "S": "strike",
    "T": "throw",
    "L": "light",
    "D": "draw",
    "H": "holster",
    "U": "unjam",
    "R": "reload",
    "M": "move",
    "C": "cover",
    "P": "prone",
    "W": "wait",
    BUSY: "busy",
    DOWN: "down",
}
# By verb.
LETTERS = {word: letter for letter, word in WORDS.items()} | {"pin": "S", "run": "M", "flee": "M", "stand": "M"}


def letter_for(character: Character, step: Step, done: bool) -> str:
    """Until an NPC has finished, onlookers know only how it looks; and waiting looks like nothing at all."""
    letter = LETTERS.get(step.verb, BUSY)
    if character.is_npc and not step.looks:
        return letter.lower()
    return BUSY if character.is_npc and not done and step.looks == "busy" else letter


def extended(history: str, letter: str, unseen: bool) -> str:
    return (history + (letter.lower() if unseen else letter))[-SECONDS_KEPT:].lstrip(IDLE)


def as_seen(history: str) -> str:
    return "".join(letter if letter.isupper() else IDLE for letter in history)
