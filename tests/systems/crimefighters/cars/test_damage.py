"""A vehicle keeps its damage, and a chase gives every shot the same conditions."""

from tests.play import hero

DAN = "gm> /gm claim\n" + hero(money=500) + "p1> /character equip colt\ngm> /npc add name:Thug\n"
CHASE = "gm> /drive chase quarry:sedan pursuer:speedster gap:20yd quarry_crew:Thug pursuer_crew:Dan\n"
MOVING = "gm> /drive chase quarry_speed:50 pursuer_speed:50\n"
CORNER = "p1> /drive corner vehicle:sedan speed:10"


async def test_a_wreck_does_not_run_until_it_is_replaced(game):
    await game.play(DAN + "dice 95 2 2\np1> /drive crash vehicle:sedan speed:50")
    for command in (
        CORNER,
        "p1> /drive traffic sedan speed:10",
        "gm> /drive chase quarry:van pursuer:sedan pursuer_crew:Dan",
    ):
        assert "slowed:0" in await game.refused(command)
    assert "mended or replaced" in (await game.play(f"{CORNER} slowed:0")).public
    assert "Safe up to 25 mph" in (await game.play(CORNER)).public


async def test_a_bent_frame_slows_a_car_until_it_is_paid_for(game):
    await game.play(DAN + "dice 50 1\np1> /drive crash vehicle:sedan speed:50")
    assert "Safe up to 22 mph (damaged)" in (await game.play(CORNER)).public
    assert "10% slower" in (await game.play("gm> /drive chase quarry:van pursuer:sedan pursuer_crew:Dan")).public
    assert "middle of a chase" in await game.refused("p1> click Repair")
    assert "Dan has $400" in (await game.play("gm> click End chase\np1> click Repair")).public
    assert "out of date" in await game.refused("p1> click Repair")
    assert "Safe up to 25 mph" in (await game.play(CORNER)).public


async def test_a_wreck_is_out_of_the_chase(game):
    await game.play(DAN + CHASE + MOVING + "dice 90 1 1\np1> /drive crash vehicle:speedster speed:50")
    assert "speedster, **0 mph**\n-# will not run" in (await game.play("gm> click Straight")).public
    assert "Thug takes" in (await game.play("dice 95 1 1\ngm> /drive crash vehicle:sedan speed:50")).public
    assert "unchanged" in (await game.play("gm> click Straight")).public


async def test_the_button_and_the_command_shoot_alike_in_a_fight(game):
    await game.play(DAN + CHASE + MOVING + "gm> /fight start distance:5yd surprise:none drawn:both")
    for order in ("p1> click Shoot\np1> select Dan at Thug", "p1> /drive shoot target:Thug"):
        assert "misses" not in (await game.play(order)).public
        told = (await game.play("dice 1 1 98\ngm> /fight next")).public
        assert "range 58 ft -5, moving -30, target moving -10" in told
        await game.play("gm> /undo\ngm> /undo")


async def test_a_finished_chases_buttons_do_nothing_to_the_next(game):
    await game.play(DAN + CHASE + "p1> click Shoot\n" + CHASE)
    assert "button is old" in await game.refused("p1> select Dan at Thug")
