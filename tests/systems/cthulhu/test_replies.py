"""Replies that are short, and that say what to do next."""

import pytest

from tests.investigators import KEEPER, investigator


@pytest.fixture
async def cult(game):
    await game.play(
        KEEPER + investigator(skills="Firearms 50") + "gm> /coc npc name:Cultist count:3 skills:Firearms 35"
    )
    return game


async def test_the_gm_is_sent_only_what_the_table_is_not(cult):
    await cult.play("gm> /busters declare who:Cultist 1 gun:.38 target:Gem shots:1")
    await cult.play("p1> /busters declare gun:.38 target:Cultist 1 shots:1")
    replies = await cult.play("dice 40 2 30 3\ngm> /busters round")
    assert replies.gm.split("\n") == [
        "Cultist 1: HP 10 → **8**",
        "`10` Cultist 1: Firearms **35%** · rolled 30 · 1d10 (3) = **3** · ammo 5",
        "-# Declarations stand for Cultist 1.",
    ]
    assert "Cultist 1 fires at Gem: **hit** for **3**\nGem: HP 12 → **9**" in replies.public


async def test_the_gm_reads_all_of_what_the_table_cannot_see(cult):
    await cult.play("gm> /coc npc name:Ghoul hidden:true\ngm> /coc npc name:Byakhee hidden:true")
    replies = await cult.play("dice 99\ngm> /coc strike who:Ghoul target:Byakhee")
    assert "**misses**" in replies.gm
    assert "rolled 99" in replies.gm
    assert not replies.public


async def test_open_checks_for_several_npcs_say_whose_roll_is_whose(cult):
    replies = await cult.play("dice 11 22 33\ngm> /coc check skill:Firearms who:cultists secret:false")
    assert "Cultist 2: Firearms **35%** · rolled 22" in replies.gm


async def test_a_group_is_armed_in_one_line(cult):
    told = (await cult.play("gm> /busters gun gun:.38 who:cultists")).gm
    assert told.count("carries") == 1
    assert "The same: Cultist 2 and Cultist 3" in told


async def test_skills_lead_with_those_raised(cult):
    raised = (await cult.play("p1> /coc skills")).seen_by("p1")
    assert "Firearms 50%" in raised
    assert "Accounting" not in raised
    others = (await cult.play("p1> click The other skills")).seen_by("p1")
    assert "**30%** First Aid\n**25%** Athletics, Brawl" in others
    assert "Firearms" not in others


async def test_a_declaration_says_when(cult):
    replies = await cult.play("p1> /busters declare gun:.32 automatic ready:prepared")
    assert "(first, then on DEX 13, 6.5)" in replies.public


async def test_a_hit_with_no_gun_says_why_it_does_no_damage(cult):
    assert "/busters gun" in (await cult.play("dice 40\np1> /busters shoot target:Cultist 1")).public


async def test_equipping_warns_of_a_missing_skill_or_damage(cult):
    warned = (await cult.play("p1> /firearms equip gun:shotgun")).public
    assert "It uses Rifle, still 12%" in warned
    assert "no damage until" in warned
    ready = await cult.play("p1> /coc skills skills:Handgun 40\np1> /firearms equip gun:Colt Government")
    assert "Raise it" not in ready.public
    assert "no damage" not in ready.public
