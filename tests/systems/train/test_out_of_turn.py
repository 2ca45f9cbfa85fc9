"""Moves typed while a roll is owed, or by someone who is not aboard."""

import re

import pytest

from tests.play import assert_no_leak

SCENE = "gm> /gm claim\ngm> /train scene speed:60\np1> /train rider balance:0 climb:0 reflex:0\n"
SLIP = "dice 1\np1> /train roof\n"
OWING = {
    "Reflex save": SLIP,
    "Climb back": SLIP + "dice 20\np1> click Reflex save",
    "Fall": SLIP + "dice 1\np1> click Reflex save",
}
DODGES = [
    "roof",
    "roof secret:true",
    "inside",
    "climb route:ladder",
    "board place:platform",
    "attack kind:melee",
    "fall place:inside",
    "rider place:inside",
]
OFF = "Was **off the train**"


@pytest.mark.parametrize("step", OWING)
async def test_a_player_is_handed_the_roll_that_they_owe(game, step):
    await game.play(SCENE + OWING[step])
    for dodge in DODGES:
        assert f"must roll “{step}” first" in await game.refused(f"p1> /train {dodge}"), dodge
    assert (await game.play("p1> /train roof")).buttons == [step]
    assert "6d6" in (await game.play(f"dice 1\np1> click {step}")).public


async def test_what_leaves_their_footing_alone_leaves_the_roll_owed(game):
    await game.play(SCENE + OWING["Climb back"])
    assert "**hits**" in (await game.play("dice 20\np1> /train attack")).public
    assert (await game.play("p1> /train rider")).buttons == ["Climb back"]


async def test_a_typed_fall_is_the_one_under_way_with_no_second_save(game):
    await game.play(SCENE + OWING["Fall"] + "\ngm> /train scene speed:5")
    replies = await game.undoes("dice 1 1 1 1 1 1 2\np1> /train fall")
    assert "falls **60 ft** from the train and takes **6** damage." in replies.public
    assert OFF not in replies.public
    assert not replies.gm


async def test_a_roll_with_its_own_speed_is_made_and_the_gm_is_told(game):
    await game.play(SCENE + SLIP)
    replies = await game.undoes("dice 20\np1> /train roof speed:10")
    assert "**moves**" in replies.public
    assert "without rolling “Reflex save”" in replies.gm
    assert not (await game.play("dice 20\np1> /train fall speed:60")).gm


async def test_the_gm_is_told_of_a_jolt_that_was_never_rolled(game):
    await game.play(SCENE + "p1> /train rider place:roof\ngm> /train scene speed:20")
    assert "without rolling “Keep balance”" in (await game.undoes("dice 20\np1> /train roof")).gm
    assert "without rolling “Keep balance”" in (await game.undoes("p1> /train rider place:inside")).gm
    assert not (await game.play("dice 20 \np1> /train roof move:jolt\ndice 20\np1> /train roof")).gm


async def test_the_gm_can_waive_a_roll(game):
    await game.play(SCENE + SLIP + "gm> /train rider who:P1 place:roof")
    assert "**crawls**" in (await game.play("dice 20\np1> /train roof")).public


@pytest.mark.parametrize(
    "leaving",
    [
        "dice 1\np1> /train board place:vehicle\np1> click Fall",
        "p1> /train fall save:false",
        "gm> /train rider who:P1 place:off",
        "gm> /train fall who:P1 save:false secret:true\ngm> click Reveal",
    ],
)
async def test_someone_off_the_train_must_board_unless_the_gm_rolls(game, leaving):
    await game.play(SCENE + leaving)
    for command in ("climb", "roof", "inside", "attack"):
        assert "is off the train" in await game.refused(f"p1> /train {command} bonus:1")
        assert OFF in (await game.undoes(f"dice 20\ngm> /train {command} who:P1 bonus:1")).public
    for command in ("drive task:stop", "drive speed:5", "uncouple", "rider place:roof"):
        assert "is off the train" in await game.refused(f"p1> /train {command}")
    assert OFF not in (await game.undoes("dice 20\np1> /train board place:vehicle")).public
    await game.play("gm> /train scene end:true\ngm> /train scene speed:10")
    assert OFF not in (await game.play("dice 20\np1> /train climb")).public


async def test_a_newcomer_is_taken_to_be_aboard_and_told_so_once(game):
    await game.play(SCENE)
    assert "Nobody on foot" in await game.refused("p1> /train board")
    assert "Taken to be aboard" in (await game.play("dice 20\np1> /train climb")).public
    assert "aboard" not in (await game.play("dice 20\np1> /train roof")).public


async def test_a_secret_fall_shows_in_no_later_reply():
    script = SCENE + "dice 20\np1> /train climb\ndice {secret}\np1> /train fall secret:true\np1> /train roof"
    await assert_no_leak(script, "20", "1")


async def test_the_help_pages_scene_can_be_boarded_on_foot(game):
    page = (await game.play("gm> /gm claim\ngm> /help command:Trains")).gm
    await game.play("gm> " + re.search(r"/train scene speed:\d+", page)[0])
    assert "**jumps aboard**" in (await game.play("dice 20\np1> /train board")).public
