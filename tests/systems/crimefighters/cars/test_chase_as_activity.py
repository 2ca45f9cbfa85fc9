import pytest

from pulpbot.core.activity import under_way
from pulpbot.core.messages import GM, TABLE, player
from pulpbot.core.state import Game, Header
from pulpbot.core.turn import Caller, Turn
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.refusal import Refusal
from tests.play import hero

THE_GM = 1


@pytest.fixture
async def state(game):
    await game.play("gm> /gm claim\n" + hero() + hero("p2", "Vera") + hero("p3", "Sam"))
    await game.play("gm> /npc add name:Magnus hidden:true")
    await game.play("gm> /drive chase quarry:sedan pursuer:van quarry_crew:Magnus pursuer_crew:Dan, Vera")
    return Game(1, Header(gms=[THE_GM]), {(kind, key): data for _, kind, key, data in game.state()})


async def test_each_reader_has_their_own_status_and_choices(state):
    [chase] = under_way(state)
    driver, passenger, onlooker = (player(each.owner) for each in state.all(Character) if each.owner)
    offered = {
        reader: [each.label for each in chase.choices(state, reader)] for reader in (driver, passenger, onlooker)
    }
    assert offered == {driver: ["Pace", "Shoot"], passenger: ["Shoot"], onlooker: []}
    assert chase.awaited(state) == [GM]
    assert [reader for reader in (GM, TABLE, driver) if "Magnus" in chase.status(state, reader).text] == [GM]


async def test_a_double_tap_is_one_step(state):
    [chase] = under_way(state)
    straight, turn = chase.choices(state, GM)[0].action, Turn(state, Caller(THE_GM), dice=None, secret_dice=None)
    straight.resolve(turn)
    with pytest.raises(Refusal, match="moved on"):
        straight.resolve(turn)
    assert chase.steps == 1
