import pytest

from tests.play import hero


@pytest.fixture
async def city(game):
    """Dan, an Avenger, knows a nightclub owner (20%), a police detective (10%) and a bookie (40%)."""
    await game.play("gm> /gm claim\ndice 12 14 3 2 1 4\n" + hero(type="avenger", money=50))
    return game


async def test_the_roll_is_against_the_rating(city):
    for face, typed, verdict in [(20, "", "can and will"), (21, "", "cannot or"), (30, "modifier:10", "can and will")]:
        assert verdict in (await city.play(f"dice {face}\np1> /contact ask contact:night {typed}")).gm


async def test_the_gm_may_have_a_helpful_contact_lie(city):
    called = await city.play("dice 11\np1> /contact ask contact:nightclub owner")
    assert called.seen_by("p1") == "Dan calls on a contact: **nightclub owner**."
    assert "can and will help" in called.gm
    answered = await city.play("gm> click Answer\ngm> fill words:She came *alone*, @everyone")
    assert answered.public == "**nightclub owner**: “She came \\*alone\\*, @\u200beveryone”"


async def test_a_rating_rises_to_75_and_only_by_force_beyond(city):
    assert "40% → **45%**" in (await city.undoes("gm> /contact improve who:Dan contact:bookie points:5")).gm
    assert "40% → **0%**" in (await city.undoes("gm> /contact improve who:Dan contact:bookie points:-50")).gm
    assert "40% → **75%**" in (await city.play("gm> /contact improve who:Dan contact:bookie points:50")).gm
    assert "stops at 75%" in await city.refused("gm> /contact improve who:Dan contact:bookie points:5")
    assert "75% → **80%**" in (await city.play("gm> click Do it anyway")).gm


async def test_adding_and_removing(city):
    added = await city.undoes("dice 3\np1> /contact add career:BOOKIE")
    assert "**bookie 2**" in added.public
    assert "**30%**" in added.gm
    assert "**60%**" in (await city.undoes("gm> /contact add career:Rosa who:Dan rating:60")).gm
    await city.undoes("p1> /contact remove contact:bookie")
    await city.play("p1> /contact remove contact:bookie")
    assert "no contact called" in await city.refused("p1> /contact ask contact:bookie")


async def test_refusals(city):
    for line, cause in [
        ("p1> /contact add career:police files clerk", "one police contact"),
        ("p1> /contact add career:fence rating:75", "the GM's secret"),
        ("p1> /contact improve who:Dan contact:bookie points:5", "Only the GM"),
        ("p2> /contact remove contact:bookie who:Dan", "is played by"),
        ("gm> /contact add career:fence rating:76 who:Dan", "75%"),
    ]:
        assert cause in await city.refused(line)


async def test_asking_needs_a_gm(game):
    await game.play(hero())
    assert "/gm claim" in await game.refused("p1> /contact ask contact:bookie")
