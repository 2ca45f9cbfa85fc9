"""Orders in plain words, on the shipped maps."""

import random
import re
from pathlib import Path

import pytest

from pulpbot.core import activity
from pulpbot.core.turn import Caller, Turn
from pulpbot.dice.source import FairDice
from pulpbot.systems.crimefighters.fight.actions import Declare
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.refusal import Refusal
from tests.play import hero
from tests.systems.crimefighters.fight.test_wordings import DAN, GM, state_of, wordings

# Where Dan, Vera, Thug 1 and Thug 2 stand.
SCENES = {"nightclub": "J13 K16 L7 Q10", "office": "K12 I14 Q10 D5", "warehouse": "E12 D13 N9 P6"}


def scene(name):
    people = zip(("Dan", "Vera", "Thug 1", "Thug 2"), SCENES[name].split(), strict=True)
    placing = "\n".join(f"gm> /map place who:{who} at:{at}" for who, at in people)
    return f"""{DAN}{hero("p2", "Vera")}
    gm> /npc add name:Thug count:2 weapon:Colt .45
    gm> /map set name:{name}
    {placing}
    gm> /fight start surprise:none drawn:both
    """


def reply(state, typed):
    """The echo without its brackets, or `?` and what was said instead."""
    game, dice = state.copy(), FairDice(random.Random(0))
    as_gm = typed.startswith("GM: ")
    turn = Turn(game, Caller(GM if as_gm else game.all(Character)[0].owner), dice, dice)
    try:
        activity.resolve(turn, Declare(actions=typed.removeprefix("GM: ")))
    except Refusal as refusal:
        return f"? {refusal}"
    text = turn.messages[0].card.text
    if not text.startswith("**"):
        return f"? {text}"
    echoes = [line.removeprefix("**Dan**: ") for line in text.splitlines() if "**: " in line]
    return re.sub(r" \(\d[^()]*\)|\\|\*\*", "", " / ".join(echoes))


@pytest.mark.parametrize("name", SCENES)
async def test_each_wording_is_read_as_meant_or_refused_for_its_reason(game, name):
    await game.play(scene(name))
    state = state_of(game)
    readings = [
        (typed, meant, reply(state, typed))
        for typed, meant in wordings(Path(__file__).with_name(f"wordings_{name}.txt"))
    ]
    assert len(readings) > 30
    wrong = [
        f"{typed} => {got}"
        for typed, meant, got in readings
        if not (got.startswith("?") and meant[2:] in got if meant.startswith("?") else got == meant)
    ]
    assert not wrong, "\n".join(wrong)
