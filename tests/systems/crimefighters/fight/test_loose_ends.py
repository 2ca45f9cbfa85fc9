"""Foes who have left, dangers that have not, and tables that play something else."""

import pytest

from tests.play import assert_no_leak, hero

START = "gm> /fight start distance:30 surprise:none drawn:both\n"
TABLE = f"gm> /gm claim\n{hero(hit_points=99)}p1> /character equip colt\n"
GANG = TABLE + "gm> /npc add name:Thug count:2 hit_points:90\ngm> /npc add name:Boss\n" + START
WON = TABLE + "gm> /npc add name:Thug\n" + START + "gm> /hazard damage target:Thug amount:30\n"
SNIPER = "gm> /npc add name:Sniper hidden:true weapon:Springfield\ngm> /fight declare sniper wait 30s\n"
STEP = "p1> /fight declare wait 2s\ngm> /fight next\n"


async def test_the_gm_is_told_what_is_still_live(game):
    await game.play(WON)
    assert "Still live" not in (await game.play(STEP)).gm
    assert "**Still live:**\nSniper (hidden): wait" in (await game.play(SNIPER + STEP)).gm
    replies = await game.play("p1> /tnt light fuse:90\ngm> /time pass 9s\ngm> /time pass 1s")
    assert "The fuse on 1 stick of TNT" in next(seen.text for seen in replies if "End fight" in seen.buttons)


async def test_what_is_still_live_changes_nothing_for_the_table():
    await assert_no_leak(WON + "{secret}" + STEP + "p1> /time pass 1s\np1> /fight status", "", SNIPER)


async def test_nobody_can_go_for_someone_who_got_away(game):
    await game.play(GANG + "gm> /fight declare foes flee\ngm> /time pass 15s")
    for line in ("/fight declare fire at thug 2", "/fight declare charge thug 2", "/shoot target:Thug 2"):
        assert "Thug 2 got away" in await game.refused(f"p1> {line}")
    assert "Thug 1 and Thug 2 got away" in await game.refused("p1> /fight declare fire at thugs")
    assert "Thug 2 got away" in await game.refused("p1> select Thug 2")


async def test_an_old_menu_does_not_fire_on_someone_who_has_surrendered(game):
    await game.play(GANG + "gm> /fight declare foes surrender\ngm> /time pass 9s")
    assert "has surrendered" in await game.refused("p1> select Thug 2")
    assert "at Thug 2" in (await game.play("p1> /fight declare fire at thug 2")).public


async def test_again_finds_someone_who_is_still_here(game):
    await game.play(GANG + "gm> /fight declare thugs flee\np1> /fight declare fire 1 at thug 2\ngm> /time pass 15s")
    assert "at Boss" in (await game.play("p1> click Again")).public


@pytest.mark.parametrize("line", ["gm> /fight start", "gm> /fight next", "p1> /fight declare fire"])
async def test_another_systems_table_is_sent_to_its_own_commands(game, line):
    await game.play("gm> /gm claim\ngm> /coc npc name:Ghoul hidden:true")
    assert "Ghoul" not in await game.refused(line)
    await game.play("p1> /coc investigator name:Gem")
    refusal = await game.refused(line)
    assert "Gem is a Call of Cthulhu character" in refusal
    assert "`/busters shoot`" in refusal
