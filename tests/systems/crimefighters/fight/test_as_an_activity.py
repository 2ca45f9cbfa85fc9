from pulpbot.core.messages import GM, TABLE, player
from pulpbot.systems.crimefighters.fight.state import current_fight
from pulpbot.systems.crimefighters.people.character import Character
from tests.play import hero
from tests.systems.crimefighters.fight.test_wordings import state_of

SCENE = f"""
gm> /gm claim
{hero()}
gm> /npc add name:Thug
gm> /npc add name:Sniper hidden:true
gm> /fight start distance:30 surprise:none
"""


async def test_it_awaits_those_in_sight_who_have_no_orders_and_then_the_gm(game):
    async def awaited_after(script):
        await game.play(script)
        state = state_of(game)
        return current_fight(state).awaited(state)

    at_first = await awaited_after(SCENE)
    dan = player(state_of(game).all(Character)[0].owner)
    assert at_first == [dan, GM]
    assert await awaited_after("gm> /fight declare actions:wait who:Thug") == [dan]
    assert await awaited_after("p1> /fight declare wait") == [GM]


async def test_only_the_gm_is_shown_the_hidden_and_offered_the_foes_orders(game):
    await game.play(f"{SCENE}gm> /fight declare actions:wait who:Sniper")
    state = state_of(game)
    fight, dan = current_fight(state), player(state.all(Character)[0].owner)
    for reader in (GM, TABLE, dan):
        assert ("Sniper" in fight.status(state, reader).text) == (reader == GM)
        assert any(each.label == "They attack" for each in fight.choices(state, reader)) == (reader == GM)
