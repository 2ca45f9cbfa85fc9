import pytest

from tests.play import hero


@pytest.fixture
async def city(game):
    await game.play("gm> /gm claim\n" + hero(money=100) + hero("p2", "Vera", money=600))
    await game.play("p2> /character learn skill:Legal")
    return game


async def test_the_police_roll_the_gms_chance(city):
    assert "**fail to identify** Dan" in (await city.play("dice 41\ngm> /law identify chance:40 who:Dan")).gm
    assert "**arrest** Dan" in (await city.play("dice 50\ngm> /law arrest chance:40 modifier:10 who:Dan")).gm
    assert "**3 weeks**" in (await city.undoes("dice 3\ngm> click Jail, no bail")).public


async def test_bail_is_paid_and_the_day_in_court_still_comes(city):
    await city.play("dice 1\ngm> /law jail who:Dan bail:500")
    assert "Dan has $100" in await city.refused("p1> /law bail")
    await city.undoes("p2> /law bail accused:Dan")
    assert "$500 paid · Vera has $100" in (await city.play("p2> click Pay bail")).public
    assert "not in jail" in await city.refused("p2> /law bail accused:Dan")
    assert "court" not in (await city.play("gm> /time pass amount:6 days")).public
    assert "Dan is **due in court**" in (await city.play("gm> /time pass amount:1 day")).public


async def test_a_trial_is_won_lost_or_stalled(city):
    await city.play("gm> /law jail who:Dan weeks:1")
    assert "No bail was set" in await city.refused("p1> /law bail")
    assert "lacks Legal" in await city.refused("gm> /law trial who:Dan lawyer:Dan")
    assert "**goes free**" in (await city.undoes("dice 75\ngm> /law trial who:Dan lawyer:Vera")).public
    assert "**convicted**" in (await city.play("dice 76\ngm> /law trial who:Dan")).public
    assert "**convicted**" in (await city.play("dice 56\ngm> /law trial who:Dan modifier:-20")).public
    await city.play("dice 75 2\ngm> /law trial who:Dan stall:true")
    assert "in jail · court in 21 days" in (await city.play("gm> /gm screen")).gm


async def test_a_conviction_offers_sentences(city):
    await city.play("dice 76\ngm> /law trial who:Dan")
    assert "**2 years** in prison" in (await city.undoes("gm> click 2 years")).public


async def test_a_sentence_runs_on_the_clock(city):
    assert "6 months" in await city.refused("gm> /law sentence who:Dan months:5")
    assert "either a length" in await city.refused("gm> /law sentence who:Dan")
    assert "**life**" in (await city.undoes("gm> /law sentence who:Dan life:true")).public
    await city.play("gm> /law sentence who:Dan months:6")
    assert "already in prison" in await city.refused("gm> /law jail who:Dan")
    await city.undoes("gm> /law release who:Dan")
    assert "free" not in (await city.play("gm> /time pass amount:179 days")).public
    assert "**goes free**" in (await city.play("gm> /time pass amount:1 day")).public
    assert "no hold" in await city.refused("gm> /law release who:Dan")


async def test_players_do_not_run_the_courts(city):
    for command in ["identify chance:1", "jail who:Dan", "trial who:Dan", "sentence who:Dan", "release who:Dan"]:
        assert "Only the GM" in await city.refused(f"p1> /law {command}")
