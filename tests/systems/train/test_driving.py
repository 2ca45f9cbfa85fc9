"""The driver changes the scene's speed."""

import pytest


@pytest.fixture
async def train(game):
    await game.play("gm> /gm claim\ngm> /train scene speed:35 roof:vaulted\np2> /train rider place:roof")
    return game


@pytest.mark.parametrize(
    ("faces", "options", "speed", "buttons"),
    [
        ("20", "speed:50", 50, ["Balance: p2"]),
        ("19", "speed:50", 35, []),
        ("20", "task:brakes speed:10 gentle:true", 10, []),
        ("20 20", "task:stop", 0, ["Balance: p2"]),
        ("20 19", "task:stop", 35, []),
        ("1", "using:engineer speed:40", 40, ["Balance: p2"]),
        ("20", "task:throttle", 35, []),
        ("20", "speed:50 secret:true", 35, ["Reveal"]),
    ],
)
async def test_a_success_sets_the_speed_and_tests_the_roof(train, faces, options, speed, buttons):
    assert (await train.play(f"dice {faces}\np1> /train drive {options}")).buttons == buttons
    assert f"**{speed} mph** · vaulted roof" in (await train.play("p1> /train scene")).seen_by("p1")


async def test_driving_can_be_undone(train):
    assert "speeds up from 35 to **50 mph**" in (await train.undoes("dice 20\np1> /train drive speed:50")).public


@pytest.mark.parametrize("options", ["task:brakes speed:36", "task:whistle speed:10", "task:stop speed:10"])
async def test_a_speed_that_the_control_cannot_give(train, options):
    assert "task:throttle" in await train.refused(f"p1> /train drive {options}")
