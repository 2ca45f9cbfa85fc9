"""Replies that are short, and that say what to do next."""

import re

import pytest

from pulpbot.game.help import PAGES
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
        "-# `10` Cultist 1: Firearms **35%** · rolled 30 · 1d10 (3) = **3**",
        "-# Ammo left: Cultist 1 (5)",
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
    assert "The GM picks its damage" in warned
    ready = await cult.play("p1> /coc skills skills:Handgun 40\np1> /firearms equip gun:Colt Government")
    assert "It uses" not in ready.public
    assert "picks" not in ready.public


async def test_a_new_investigators_dice_are_behind_a_button(game):
    created = await game.play("dice 1 2 3\n" + investigator().replace("str:10 ", ""))
    assert "3d6" not in created.public
    assert (await game.play("p2> click The dice")).seen_by("p2") == "STR 3d6 (1, 2, 3) = **6**"
    assert (await game.play(investigator("p2", "Vera"))).buttons == []


async def test_the_table_hears_when_the_last_player_has_declared(cult):
    await cult.play(investigator("p2", "Vera"))
    assert "Everyone has declared" not in (await cult.play("p1> /busters declare doing:hide")).public
    assert "Everyone has declared" in (await cult.play("p2> /busters declare doing:run")).public


async def test_the_gm_hears_of_armed_npcs_who_were_given_no_target(cult):
    await cult.play("gm> /busters gun gun:.38 who:Cultist 2\np1> /busters declare doing:hide")
    replies = await cult.play("gm> /busters round")
    assert "Cultist 2 had no target. Add `target:players`" in replies.gm
    assert "Cultist" not in replies.public


async def test_nobody_wastes_a_round_on_a_target_who_is_down(cult):
    await cult.play("gm> /coc hurt who:Cultist 1 damage:20")
    assert "Cultist 1 is already down" in await cult.refused("p1> /busters declare target:Cultist 1")
    assert "will fire" in (await cult.play("p1> /busters declare target:cultists")).public


@pytest.mark.parametrize("question", ["keeper", "what does the Keeper do"])
async def test_the_rules_know_the_gm_as_the_keeper(cult, question):
    assert "name for the GM" in (await cult.play(f"p1> /rules {question}")).seen_by("p1")


@pytest.mark.parametrize("title", ["Cthulhubusters", "Firearms rules"])
async def test_a_help_page_typed_in_order_plays_a_round(game, title):
    [page] = [page for page in PAGES if page.title == title]
    commands = re.findall(r"^`(/.+:.+)`$", page.text, re.MULTILINE)
    typed = [f"{'gm' if re.search('npc|who:|players', command) else 'p1'}> {command}" for command in commands]
    replies = await game.play(KEEPER + "\n".join([*typed[:-1], "dice 98 98 98 98 98", typed[-1]]))
    assert "Gem fires at Thug" in replies.public
    assert "Thug fires at Gem" in replies.public
    assert (await game.play(f"p1> /help {title}")).seen_by("p1").startswith(f"**{title}**")
