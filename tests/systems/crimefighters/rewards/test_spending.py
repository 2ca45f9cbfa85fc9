import pytest

from tests.play import hero


@pytest.fixture
async def game(game):
    await game.play("gm> /gm claim\n" + hero(money=100) + "gm> /xp give who:Dan points:200")
    return game


async def test_hit_points_and_skill_points_follow_attributes(game):
    tougher = (await game.undoes("p1> /xp raise attribute:pp")).public
    assert "from 57 to **58**, for 5 XP" in tougher
    assert "HP 14 → **15**" in tougher
    nimbler = (await game.play("p1> /xp raise attribute:agility by:10")).public
    assert "150 unspent · 80 agility skill points left" in nimbler
    assert "Hit points" not in nimbler


async def test_the_gm_may_force_what_the_rules_refuse(game):
    assert "stops at 100" in await game.refused("p1> /xp raise attribute:presence by:21")
    for command in ("raise attribute:left by:41", "study points:205", "invest points:205"):
        assert "takes 205 XP, and Dan has 200" in await game.refused(f"p1> /xp {command}")
    forced = await game.play("gm> /xp invest points:205 who:Dan\ngm> click Do it anyway")
    assert "0 unspent · 205 invested" in forced.public


async def test_the_books_investor_collects_105_dollars_and_again_each_month(game):
    await game.undoes("p1> /xp invest points:150")
    assert "collects" not in (await game.play("p1> /xp invest points:150\ngm> /time pass 29 days")).public
    assert "**$105** (70% of 150 XP) and has $205" in (await game.undoes("dice 3\ngm> /time pass 1 day")).public
    later = await game.play("p1> /xp invest points:1\nrestart\ndice 1 4\ngm> /time pass 2 months")
    assert later.public.count("collects") == 1
    assert "Over 2 months: Dan collects **$195** (50-80% of 151 XP a month) and has $295" in later.public


async def test_study_is_rolled_for_when_the_journey_ends(game):
    assert "no chance" in await game.refused("gm> /xp journey who:Dan")
    await game.undoes("p1> /xp study points:159")
    await game.play("p1> /xp study points:159")
    assert "power of **Sight**" in (await game.undoes("dice 15\ngm> /xp journey who:Dan power:sight")).public
    await game.play("gm> /xp journey who:Dan time:3 months")
    assert "away studying" in await game.refused("gm> /xp give who:Dan points:5")
    assert "earning nothing: Dan" in (await game.play("gm> /xp award")).gm
    assert "power of **ESP**" in (await game.undoes("dice 15 3\ngm> /time pass 3 months")).public
    assert "**no power**" in (await game.play("dice 16\ngm> /time pass 3 months")).public
    assert "in study" not in (await game.play("p1> /xp show")).seen_by("p1")


async def test_losses_drain_unspent_then_invested_then_study_and_the_rest_is_owed(game):
    await game.play("p1> /xp invest points:50\np1> /xp study points:50")
    for points, left in [
        (-110, "0 unspent · 40 invested · 50 in study"),
        (-50, "0 unspent · 40 in study"),
        (-47, "0 unspent · 7 owed"),
        (10, "3 unspent"),
    ]:
        assert (await game.play(f"gm> /xp give who:Dan points:{points}")).public.endswith(f"XP** · {left}")


async def test_a_villain_confirms_and_then_lives_on_negative_points(game):
    await game.play("gm> /xp give who:Dan points:-210")
    assert "no way back" in await game.refused("p1> /xp villain")
    await game.undoes("p1> click Turn villain")
    assert "10 unspent" in (await game.play("p1> click Turn villain")).public
    assert "15 unspent" in (await game.play("gm> /xp give who:Dan points:-5")).public
    assert "11 unspent" in (await game.play("gm> /xp give who:Dan points:4")).public
    assert "already a villain" in await game.refused("p1> /xp villain")


async def test_changing_type_costs_only_what_is_unspent(game):
    await game.play("p1> /xp invest points:50")
    assert "**150** unspent" in await game.refused("p1> /xp type type:avenger")
    await game.undoes("p1> click Change type")
    replies = await game.play("p1> click Change type\np1> /xp show")
    assert "(avenger): 0 unspent · 50 invested" in replies.seen_by("p1")


async def test_a_long_wait_is_told_without_its_seconds(game):
    await game.play("gm> /time pass amount:1s")
    assert (await game.play("p1> /xp invest points:10")).public.endswith("next income in 30 days")
    await game.play("gm> /time pass amount:29 days 23 h")
    assert "Investments pay in 59 min 59 s" in (await game.play("gm> /gm screen")).gm
