"""From a failed check to the ground, one button at a time."""

import pytest

from tests.play import SCRIPTS, hero

STALE = "no longer needed"


@pytest.fixture
async def train(game):
    await game.play("gm> /gm claim\ngm> /train scene speed:35")
    return game


@pytest.fixture
async def slipping(train):
    await train.play("p1> /train rider balance:0 climb:0 reflex:0\ndice 2\np1> /train roof")
    return train


async def test_the_tour(game):
    replies = await game.play((SCRIPTS / "train.txt").read_text(encoding="utf-8"))
    for told in [
        "**jumps aboard**",
        "taking **3** damage from the fittings",
        "The Devil **hits**",
        "**climbs back**",
        "The Devil falls **60 ft** from the train and takes **21** damage",
        "drops **20 ft** onto the roof and takes **4** damage, half of 9",
        "The train scene ends",
    ]:
        assert told in replies.public


async def test_each_step_leads_to_the_next_and_can_be_undone(slipping):
    for faces, button, outcome, following in [
        ("15", "Reflex save", "**hanging on**", ["Climb back"]),
        ("10", "Climb back", "**falls**: 40 ft, 4d6", ["Fall"]),
        ("1 2 3 5 14", "Fall", "takes **5** damage, half of 11", []),
    ]:
        replies = await slipping.play(f"dice {faces}\np1> click {button}")
        assert outcome in replies.public
        assert replies.buttons == following
        assert STALE in await slipping.refused(f"p1> click {button}")
    await slipping.play("gm> /undo")
    assert "takes **11** damage." in (await slipping.undoes("dice 1 2 3 5 13\np1> click Fall")).public


async def test_a_near_miss_leaves_one_hanging_and_the_fall_follows_the_trains_speed(slipping):
    await slipping.play("dice 15\np1> click Reflex save")
    assert "still hanging on" in (await slipping.play("dice 11\np1> click Climb back")).public
    assert (await slipping.play("gm> /train scene speed:10")).buttons == []
    assert "20 ft, 2d6" in (await slipping.play("dice 10\np1> click Climb back")).public


async def test_naturals_decide_a_save_but_not_a_check(train):
    assert "**40 ft**" in (await train.play("dice 1\np1> /train fall bonus:30")).public
    await train.play("gm> /train rider who:P1 place:roof")
    assert "hanging on" in (await train.play("dice 20\np1> /train fall bonus:-30")).public
    assert "**moves**" in (await train.play("dice 1\np2> /train roof bonus:14")).public
    assert "prone" in (await train.play("dice 20\np2> /train roof bonus:-6")).public


async def test_only_the_rider_or_the_gm_may_press(slipping):
    assert "or the GM" in await slipping.refused("p2> click Reflex save")
    assert "hanging on" in (await slipping.play("dice 15\ngm> click Reflex save")).public


async def test_a_bonus_is_asked_for_once(train):
    assert "No Balance bonus yet" in (await train.play("dice 2\np1> /train roof")).public
    assert [seen.via for seen in await train.play("p1> click Reflex save")] == ["modal"]
    assert "whole number" in await train.refused("p1> fill typed_bonus:lots")
    assert "bonus -2 = **3**" in (await train.play("p1> click Reflex save\ndice 5\np1> fill typed_bonus:− 2")).public
    assert "d20 (9), bonus -2" in (await train.play("restart\ndice 1 1 1 1 9\np1> click Fall")).public
    assert "bonus" not in (await train.play("dice 15\np2> /train fall")).public.split("\n")[1]


async def test_a_typed_roll_says_which_step_it_replaces(slipping):
    assert "takes the place of “Reflex save”" in (await slipping.play("dice 20\ngm> /train roof who:P1")).public
    assert STALE in await slipping.refused("p1> click Reflex save")


async def test_tumble_takes_ten_feet_off(train):
    await train.play("p1> /train rider tumble:5")
    replies = await train.play("dice 10 2 2 2 1\np1> /train fall save:false bonus:3")
    assert "3d6 (2, 2, 2)" in replies.public
    assert "Reflex DC 13 for half · d20 (1), bonus +3" in replies.public
    assert "unhurt" in (await train.play("dice 10\np1> /train fall speed:5 place:inside save:false")).public


async def test_pace_taking_ten_and_standing_up(train):
    assert "full speed -5 = **15**" in (await train.play("dice 20\np1> /train roof move:full")).public
    assert "one move, then **falls prone**" in (await train.play("dice 20 19\np1> /train roof move:double")).public
    assert "stays prone" in (await train.play("dice 14\np1> /train roof move:stand bonus:0")).public
    assert "stands up" in (await train.play("dice 15\np1> click Stand up")).public
    assert "takes 10, bonus +5 = **15**" in (await train.play("p1> /train roof take_10:true bonus:5")).public
    assert "Crawl" in await train.refused("p1> /train roof move:stand speed:36")


async def test_failing_inside_and_on_the_way_up(train):
    for faces, command, outcome in [
        ("6", "inside", "cannot move**."),
        ("5", "inside", "falls prone**."),
        ("1 4", "inside", "taking **4** damage"),
        ("5", "inside exposed:true", "or fall 20 ft"),
        ("1", "inside bonus:9", "stays upright"),
        ("6", "climb", "no progress"),
        ("5", "climb", "or fall 20 ft"),
    ]:
        assert outcome in (await train.play(f"dice {faces}\np1> /train {command} speed:35")).public


async def test_attacks_on_the_roof_wait_on_balance(train):
    for faces, options, outcome, buttons in [
        ("15 9", "kind:melee bonus:5 defense:14", "**hits**", []),
        ("8", "kind:melee steady:true defense:14", "**misses**", []),
        ("1", "kind:melee full:true", "**no attack**", []),
        ("15 10", "full:true bonus:4 modifier:1", "Defense **13** or less", []),
        ("9", "kind:melee", "No attack", ["Reflex save"]),
    ]:
        replies = await train.play(f"dice {faces}\np1> /train attack {options}")
        assert outcome in replies.public
        assert replies.buttons == buttons


async def test_a_change_of_speed_calls_on_those_on_the_roof(train):
    await train.play(hero() + "p1> /train rider place:roof balance:2\np2> /train rider place:inside")
    await train.play("gm> /train rider who:Brakeman place:roof")
    assert (await train.play("gm> /train scene weather:moderate")).buttons == []
    assert (await train.undoes("gm> /train scene speed:40 gentle:true")).buttons == []
    replies = await train.play("gm> /train scene speed:10")
    assert replies.buttons == ["Balance: Brakeman", "Balance: Dan"]
    assert "Balance DC 18" in replies.public
    assert "or fall 40 ft" in (await train.play("dice 10\np1> click Balance: Dan")).public


async def test_the_scene_is_the_gms_and_fills_in_what_is_left_out(game):
    assert "/train scene speed:10" in await game.refused("p1> /train roof")
    await game.play("gm> /gm claim")
    await game.undoes("gm> /train scene speed:20")
    await game.play("gm> /train scene speed:35 roof:vaulted\ngm> /train scene weather:heavy")
    assert "Only the GM" in await game.refused("p1> /train scene speed:5")
    assert "Balance DC 20" in (await game.play("p1> /train roof weather:none")).public
    assert "Balance DC 25" in (await game.play("p2> /train roof")).public
    assert "**35 mph** · vaulted roof · heavy" in (await game.play("gm> /gm screen")).gm
    await game.undoes("gm> /train scene end:true")
    assert "Train" not in (await game.play("gm> /train scene end:true\ngm> /gm screen")).gm


async def test_whom_a_roll_is_for(train):
    await train.play(hero() + "p2> /train roof bonus:7\ngm> /train roof who:*Big* @everyone bonus:20")
    assert "bonus +7" in (await train.play("gm> /train roof who:P2")).public
    assert "\\*Big\\* @\u200beveryone **moves**" in (await train.play("gm> /train roof who:big everyone")).public
    assert "no sheet" in await train.refused("p2> /train roof who:Dan")
    await train.undoes("gm> /train rider who:dan reflex:3")
    assert "Balance +7" not in (await train.undoes("p2> /train rider forget:true")).seen_by("p2")


async def test_a_secret_roll_goes_to_the_gm_until_revealed(game):
    assert "/gm claim" in await game.refused("p1> /train roof speed:35 secret:true")
    await game.play("gm> /gm claim")
    replies = await game.play("dice 2\np1> /train roof speed:35 secret:true")
    assert "in danger" in replies.gm
    assert "danger" not in replies.seen_by("p1")
    assert replies.buttons == ["Reflex save", "Reveal"]
    assert "in danger" in (await game.play("gm> click Reveal")).public


async def test_a_revealed_roll_puts_them_on_the_roof_for_the_table(train):
    await train.play("dice 20\ngm> /train climb who:Brakeman secret:true")
    assert "Brakeman" not in (await train.play("p1> /train scene")).seen_by("p1")
    await train.play("gm> click Reveal")
    assert "On the roof: Brakeman" in (await train.play("p1> /train scene")).seen_by("p1")
    assert "On the roof: Brakeman" in (await train.play("gm> /train scene speed:20")).public
    await train.play("gm> /undo\ngm> /undo")
    assert "Brakeman" not in (await train.play("p1> /train scene")).seen_by("p1")


async def test_revealing_an_old_roll_does_not_move_them_back(train):
    await train.play("dice 20\ngm> /train climb who:Brakeman secret:true\ngm> /train rider who:Brakeman place:inside")
    assert "Inside the train: Brakeman" in (await train.play("gm> click Reveal\np1> /train scene")).seen_by("p1")


async def test_an_owed_roll_can_be_found_again_or_typed(slipping):
    assert (await slipping.play("p1> /train rider")).buttons == ["Reflex save"]
    await slipping.play("dice 15\np1> click Reflex save")
    assert "**climbs back**" in (await slipping.play("dice 15\np1> /train climb")).public
