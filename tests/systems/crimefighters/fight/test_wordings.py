"""Orders in plain words. They are read from a real game's state, without Discord, so hundreds are quick."""

import random
import re
from pathlib import Path

import pytest

from pulpbot.core import activity
from pulpbot.core.state import Game, Header
from pulpbot.core.turn import Caller, Turn
from pulpbot.dice.source import FairDice
from pulpbot.systems.crimefighters.fight.actions import Declare
from pulpbot.systems.crimefighters.fight.state import current_fight
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.refusal import Refusal
from tests.play import hero

ASKED = "?"
GM = 1
DAN = f"""
gm> /gm claim
{hero()}
p1> /character learn judo
p1> /character equip weapon:knife
p1> /character equip weapon:Colt .45
"""
SET_UP = f"""{DAN}
{hero("p2", "Vera")}
gm> /npc add name:Thug count:2
gm> /npc add name:Dr. Zorn
gm> /npc add name:Sniper hidden:true
gm> /npc add name:Desk Clerk hidden:true
gm> /gm set who:Thug 2 field:hit_points_left value:4
gm> /fight start distance:5 surprise:none drawn:heroes
p1> /fight declare fire at thug 1
"""


def state_of(game):
    stored = {(kind, entity_id): data for _, kind, entity_id, data in game.state()}
    return Game(1, Header(gms=[GM], last_id=1000), stored)


def declare(state, typed, as_gm=False):
    """The turn, on a copy of the game. None if it was refused or asked about."""
    game, dice = state.copy(), FairDice(random.Random(0))
    turn = Turn(game, Caller(GM if as_gm else game.all(Character)[0].owner), dice, dice)
    try:
        activity.resolve(turn, Declare(actions=typed))
    except Refusal:
        return None
    return turn if any(message.card.text.startswith("**") for message in turn.messages) else None


def echo(state, typed):
    turn = declare(state, typed)
    if turn is None:
        return ASKED
    line = turn.messages[0].card.text.splitlines()[0]
    return re.sub(r" \(\d[^()]*\)|\\", "", line.removeprefix("**Dan**: "))


def wordings(path):
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("= "):
            meant = line[2:]
        elif line and not line.startswith("#"):
            yield from ((typed, meant) for typed in line.split(" | "))


async def test_each_wording_is_read_as_meant_or_asked_about(game):
    await game.play(SET_UP)
    state = state_of(game)
    readings = [
        (typed, meant, echo(state, typed)) for typed, meant in wordings(Path(__file__).with_name("wordings.txt"))
    ]
    assert len(readings) > 300
    assert [reading for reading in readings if reading[1] != reading[2]] == []


NAMES = [
    "Dr. Zorn", "Zorn", "Mr. Big", "Big Al", "Sgt. O'Hara", "Smith, Jr.", "Smith", "Hit and Run Harry", "Harry",
    "Salt and Pepper", "Pepper", "Agent 13", "Agent 1", "Agent 3", "Two Shots Tony", "Seven", "Slug", "Duck", "Chase",
    "Fire Chief", "Doorman", "Door Guard", "Desk Clerk", "Carla", "Carlo", "Thug", "Thug Boss", "Thug 12", "Will",
    "Thompson", "Mrs. Then", "The Other One", "No Nose", "Señor Muñoz", "3s Company", "Man with the Hat",
]  # fmt: skip
ORDERS = [
    "fire at {}", "shoot {} twice", "I punch {}", "take cover, fire 2 at {}, wait 2s", "throw a grenade at {}",
    "stab {} then duck", "shoot {} with my colt",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(3))
async def test_among_similar_names_an_order_finds_the_one_named_and_a_thing_finds_nobody(game, seed):
    chance = random.Random(seed)
    await game.play(f"{DAN}gm> /npc add name:Extra count:20\ngm> /fight start distance:5 surprise:none drawn:heroes")
    state = state_of(game)
    dan, *npcs = state.all(Character)
    for npc, name in zip(npcs, chance.sample(NAMES, len(npcs)), strict=True):
        npc.name, npc.hidden = name, chance.random() < 0.25

    def aimed_at(typed, as_gm=False, by=dan):
        turn = declare(state, typed, as_gm)
        return turn and {step.target for step in current_fight(turn.game).fighters[by.id].steps} - {None}

    for npc in npcs:
        for order in chance.sample(ORDERS, 4):
            typed = order.format(chance.choice([str, str.lower, str.upper])(npc.name))
            if npc.hidden:
                assert npc.id not in (aimed_at(typed) or ()), typed
            else:
                assert aimed_at(typed) == {npc.id}, typed
        assert aimed_at(f"{npc.name} punches Dan", as_gm=True, by=npc) == {dan.id}, npc.name
    for thing in ("the door", "the desk", "the car", "the fire"):
        assert aimed_at(f"fire at {thing}") == aimed_at(f"Dan throws a grenade at {thing}", as_gm=True) == set()
