import pytest

from tests.play import SCRIPTS, hero

START = "gm> /drive chase quarry:sedan pursuer:speedster gap:300 quarry_crew:Thugs pursuer_crew:Dan, Vera"


@pytest.fixture
async def chase(game):
    await game.play("gm> /gm claim\n" + hero() + hero("p2", "Vera") + "gm> /npc add name:Thug count:2\n" + START)
    return game


async def test_a_step_moves_speeds_gap_and_clock(chase):
    # From rest for 5 s, the sedan covers 68.75 ft and the speedster 110.
    step = (await chase.undoes("gm> click Straight")).public
    assert "Gap **259 ft**, closing · 5 s in" in step
    assert "picks the road" not in step
    assert "sedan, **19 mph**" in step
    assert "speedster, **30 mph**" in step
    # The undo brings buttons for the step that it took back.
    assert "Gap **259 ft**" in (await chase.undoes("gm> click Straight")).public
    replies = await chase.play("gm> /drive chase step:20\ngm> click Straight\ngm> /gm screen")
    assert "Side by side" in replies.public
    assert "speedster, **75 mph**" in replies.public
    assert "20 s since the game began" in replies.gm


async def test_the_careful_brake_for_a_corner_and_the_reckless_roll(chase):
    await chase.play("gm> /drive chase quarry_speed:55 pursuer_speed:60\np1> click Pace")
    await chase.undoes("p1> select Flat out")
    corner = (await chase.play("p1> select Flat out\ndice 60 70 1 1 1\ngm> click Corner")).public
    assert "sedan **gets through** the corner." in corner
    assert "speedster **crashes** in the corner at 60 mph" in corner
    assert "8 s in" in corner
    assert "speedster, **0 mph**\n-# will not run" in (await chase.play("gm> click Straight")).public


async def test_a_shot_takes_its_range_and_movement_from_the_chase(chase):
    await chase.play("p2> /character equip weapon:Colt .45\ngm> /drive chase gap:20yd quarry_speed:30\np2> click Shoot")
    assert "range 20 yd -10, target moving -10 = **45%**" in (await chase.undoes("p2> select Vera at Thug 2")).public
    await chase.play("gm> /drive chase pursuer_speed:30 weather:fog")
    shot = (await chase.play("p2> /drive shoot target:thug1")).public
    assert ", fog -" in shot
    assert ", moving -" in shot


async def test_who_may_do_what(chase):
    for line, cause in {
        "p1> click Straight": "Only the GM",
        "p1> /drive chase gap:0": "Only the GM",
        "p2> click Pace": "Only a driver",
        "p1> click Shoot": "can fire a gun",
        "p3> click Shoot": "nobody in this chase",
        "gm> /drive chase quarry:sedan": "two vehicles",
        "gm> /drive chase quarry_speed:91": "at most 90",
        "gm> /drive chase quarry_crew:Dan": "both vehicles",
    }.items():
        assert cause in await chase.refused(line)
    await chase.undoes("gm> click End chase")
    await chase.play("gm> click End chase")
    assert "is over" in await chase.refused("gm> click Straight")


async def test_the_tour(game):
    replies = await game.play((SCRIPTS / "cars.txt").read_text())
    for public in ("**crashes** in block 2", "Vera **hits** Thug 2", "sedan **crashes** in the corner", "**ends**"):
        assert public in replies.public
