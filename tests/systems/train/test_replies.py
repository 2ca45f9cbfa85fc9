"""Replies that say a thing once, and say what to do next."""

import re

import pytest


@pytest.fixture
async def train(game):
    await game.play("gm> /gm claim\ngm> /train scene speed:35 weather:heavy")
    return game


async def test_the_hint_for_an_npcs_bonus_sets_the_npcs(train):
    told = (await train.play("dice 20\ngm> /train roof who:The Brakeman")).gm
    [hint] = re.findall("`(.+)`", told)
    assert "**13**" in (await train.play(f"gm> {hint}\ndice 9\ngm> /train roof who:brakeman")).gm


async def test_only_the_gm_learns_what_an_npcs_attack_hits(train):
    replies = await train.play("dice 12\ngm> /train attack who:Brakeman bonus:4")
    assert replies.gm.startswith("Brakeman hits Defense **14** or less.")
    assert "14" not in replies.public


async def test_flat_feet_are_mentioned_once_in_a_scene(train):
    await train.play("p1> /train attack secret:true")
    attacks = "p1> /train attack\np2> /train attack\n"
    assert (await train.play(attacks)).public.count("flat-footed") == 1
    next_scene = await train.play(f"gm> /train scene end:true\ngm> /train scene speed:20\n{attacks}")
    assert next_scene.public.count("flat-footed") == 1


async def test_a_new_speed_repeats_the_weather_only_if_that_changed_too(train):
    assert (await train.play("gm> /train scene speed:20")).public == "The train slows from 35 to **20 mph**."
    assert "moderate weather" in (await train.play("gm> /train scene speed:30 weather:moderate")).public


async def test_the_gms_screen_names_a_player_who_has_no_sheet(train):
    assert "**p1** on the roof" in (await train.play("p1> /train rider place:roof\ngm> /gm screen")).gm
