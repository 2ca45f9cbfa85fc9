import pytest

from tests.play import hero


@pytest.fixture
async def lab(game):
    await game.play("gm> /gm claim\n" + hero(mental_aptitude=120, money=2000))
    await game.play("p1> /character learn skill:Chemical, Electrical")
    return game


async def test_a_chemical_takes_100_dollars_and_a_day_a_level(lab):
    started = await lab.play("p1> /build chemical name:nitro level:3")
    assert "**$300** and **3 days**" in started.public
    assert "Dan has $1,700" in started.public
    assert "ready" not in (await lab.play("restart\ngm> /time pass amount:71 hours")).public
    assert "Dan's nitro is **ready**" in (await lab.undoes("gm> /time pass amount:1 hour")).public


async def test_electrical_work_takes_a_day_for_each_500_dollars_or_part(lab):
    for cost, time in [(100, "1 day"), (500, "1 day"), (501, "2 days"), (2000, "4 days")]:
        assert f"**{time}**" in (await lab.undoes(f"p1> /build electrical name:radio cost:{cost}")).public


async def test_a_device_is_rolled_when_its_time_is_up(lab):
    await lab.play("gm> /build device name:gas pen cost:400 time:2 days chance:60 who:Dan")
    for face, outcome in [(60, "**works**"), (61, "**failure**")]:
        assert outcome in (await lab.undoes(f"dice {face}\ngm> /time pass amount:2 days")).public


async def test_an_abandoned_project_is_never_finished(lab):
    await lab.play("p1> /build chemical name:sleeping gas level:1")
    await lab.undoes("p1> /build abandon name:gas")
    assert "ready" not in (await lab.play("p1> /build abandon name:gas\ngm> /time pass amount:1 day")).public


async def test_refusals(lab):
    await lab.play(hero("p2", "Vera"))
    for line, cause in [
        ("p1> /build chemical name:serum level:21", "costs $2,100, and Dan has $2,000"),
        ("p1> /build chemical name:gas level:1 time:1 hour", "only the GM can shorten"),
        ("p1> /build electrical name:fuse cost:99", "$100 to $10,000"),
        ("p1> /build device name:ray cost:0 time:1s chance:100 who:Dan", "Only the GM"),
        ("p1> /build abandon name:gas", "not building anything"),
        ("p2> /build chemical name:gas level:1", "lacks Chemical"),
    ]:
        assert cause in await lab.refused(line)
    forced = await lab.play("gm> /build chemical name:serum level:21 time:1 hour who:Dan\ngm> click Do it anyway")
    assert "**1 h**" in forced.public
    assert "Dan has $0" in forced.public
