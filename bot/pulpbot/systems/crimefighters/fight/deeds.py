"""Putting any command that takes time, such as a power, on the clock."""

import random
from dataclasses import replace

from pulpbot.core.action import Action
from pulpbot.core.messages import ASKER, GM, player
from pulpbot.core.turn import Caller, Turn
from pulpbot.dice.source import FairDice
from pulpbot.systems.crimefighters.fight.steps import Deed, Step
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction


def _rehearse(turn: Turn, action: Action) -> None:
    """Raise whatever refusal the action would, with a copy of the game and dice that do not count."""
    dice = FairDice(random.Random(0))
    action.resolve(Turn(turn.game.copy(), turn.caller, dice, dice, forced=action.forced))


def deed_step(turn: Turn, character: Character, action: CharacterAction) -> Step:
    action = action.but(who_id=character.id)
    _rehearse(turn, action)
    deed = Deed(
        kind=action.stored_as,
        fields=action.model_dump_json(),
        user_id=turn.caller.user_id,
        needs_calm=action.needs_calm,
    )
    return Step(verb="deed", seconds=action.fight_seconds, words=action.fight_doing, deed=deed)


def do_deed(turn: Turn, deed: Deed) -> None:
    """It runs as whoever declared it, so that it sees no more than they do. A refusal changes nothing."""
    action = Action.kinds[deed.kind].from_stored(deed.fields)
    theirs = replace(turn, caller=Caller(user_id=deed.user_id), forced=action.forced, messages=[])
    _rehearse(theirs, action)
    action.resolve(theirs)
    declarer = GM if theirs.is_gm else player(deed.user_id)
    turn.messages.extend(
        message.model_copy(update={"audience": declarer}) if message.audience == ASKER else message
        for message in theirs.messages
    )
