"""Reading an order in plain words, such as `draw, fire 2 at thug 1` or `tip the table 3s, reload, fire`."""

import re

from pulpbot.game.names import key
from pulpbot.game.refusal import Refusal
from pulpbot.game.state import Game
from pulpbot.game.text import clip, escape, quoted
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.combat.throwing import TNT
from pulpbot.systems.crimefighters.explosives.lobbing import PLACE_LENGTH
from pulpbot.systems.crimefighters.explosives.tnt import holds_tnt
from pulpbot.systems.crimefighters.fight.onlookers import is_unseen
from pulpbot.systems.crimefighters.fight.phrasing import Clause, clauses
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.fight.steps import ATTACKS, LONGEST_STEP, Step
from pulpbot.systems.crimefighters.fight.verbs import EXAMPLE, READERS, Phrase

MOST_STEPS = 12
AGAIN = ("again", "same", "sameagain", "repeat")


class Unclear(Refusal):
    """`readings` has the whole order reworded for each thing that it could mean, under a button's label."""

    readings: dict[str, str]


class Untimed(Refusal):
    """Something improvised, with no word of how long it takes."""


def _read_step(turn: Turn, character: Character, clause: Clause, earlier: list[Step], untimed: int | None) -> Step:
    if clause.verb:
        try:
            return READERS[clause.verb](Phrase(turn, character, clause.rest, clause.seconds, earlier))
        except Refusal as refusal:
            # With a time, `draw the curtains 2s` is something improvised.
            if clause.seconds is None or clause.verb in ("fire", "attack"):
                raise Refusal(f"In {quoted(clause.typed)}: {refusal}") from None
    if not key(clause.words):
        raise Refusal(f"I got stuck on {quoted(clause.typed)}. {EXAMPLE}")
    seconds = untimed if clause.seconds is None else clause.seconds
    if seconds is None and re.search(r"first.?aid|^(?:bandage|heal|treat)", clause.words, re.IGNORECASE):
        raise Refusal("First aid has its own command: `/heal treat target:Dan`.")
    if seconds is None:
        raise Untimed(f"How long does {quoted(clause.words)} take? I only time it: the GM says what comes of it.")
    return Step(verb="improvise", words=clip(clause.words, PLACE_LENGTH), seconds=seconds)


def _at_each(step: Step, clause: Clause) -> list[Step]:
    """A hero's `fire at thug 1 and thug 2` means both. A gang given that order shares them out instead."""
    if step.verb == "fire" and step.among and re.search(r" and |&", clause.rest, re.IGNORECASE):
        return [step.model_copy(update={"target": each, "among": []}) for each in step.among[:MOST_STEPS]]
    return [step]


def read_order(turn: Turn, character: Character, typed: str, untimed: int | None = None) -> list[Step]:
    """`untimed` is the seconds for anything improvised that gives none of its own."""
    links = clauses(typed)
    if not 1 <= len(links) <= MOST_STEPS:
        raise Refusal(f"An order is 1 to {MOST_STEPS} actions. {EXAMPLE}")
    steps: list[Step] = []
    for clause in links:
        step = _read_step(turn, character, clause, steps, untimed)
        _check_time(turn, character, step)
        steps += [step] if character.is_npc else _at_each(step, clause)
    return steps


def _worth_repeating(steps: list[Step]) -> list[Step]:
    attacks = [step for step in steps if step.verb in ATTACKS and step.weapon != TNT]
    return attacks or (steps if all(step.verb in ("wait", "run", "improvise") for step in steps) else [])


def can_repeat(game: Game, fight: Fight, character: Character) -> bool:
    fighter = fight.fighters.get(character.id)
    return bool(fighter and _worth_repeating(fighter.last_steps)) and not holds_tnt(game, character)


def repeat_order(turn: Turn, fight: Fight, character: Character) -> list[Step]:
    """The last order's attacks, at someone else if their target is gone; or else its waiting or running."""
    name = escape(character.name)
    if holds_tnt(turn.game, character):
        raise Refusal(
            f"{name} is holding lit TNT. Press **Throw**, or say where: `/fight declare throw it at the car`."
        )
    if not can_repeat(turn.game, fight, character):
        raise Refusal(f"{name} has no attack to repeat. Pick a target from **Attack…**, or `/fight declare fire`.")
    steps = [step.model_copy() for step in _worth_repeating(fight.enlist(character).last_steps)]
    for step in (step for step in steps if step.verb in ATTACKS):
        target = turn.game.get(Character, step.target)
        if target is None or target.down or target.hidden or (fight.absence(target) and not is_unseen(target)):
            step.target = None
    return steps


def _check_time(turn: Turn, character: Character, step: Step) -> None:
    if step.seconds is None:
        return
    if not 1 <= step.seconds <= LONGEST_STEP:
        raise Refusal(f"An action takes from 1 to {LONGEST_STEP} seconds, as in `tip the table 3s`.")
    usual = step.model_copy(update={"seconds": None}).takes(character)
    if step.seconds < usual and not turn.is_gm:
        raise Refusal(f"It takes {escape(character.name)} {usual} s to {step.verb}. Only the GM can make it quicker.")
