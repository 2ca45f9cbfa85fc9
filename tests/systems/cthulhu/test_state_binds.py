"""Wounds, madness and death limit every command, however they came about."""

import pytest

from tests.investigators import KEEPER, investigator

SHOTS = ["/firearms shoot gun:Beretta", "/firearms declare gun:Beretta", "/busters shoot", "/busters declare"]
HANDWORK = [*SHOTS, "/coc strike", "/coc check skill:Brawl", "/busters reload", "/busters gun gun:.32 rev"]
HANDWORK += ["/busters bootleg", "/train attack speed:10", "/train climb speed:10"]
STRAY = "dice 99\np1> /firearms shoot gun:Beretta\n"


@pytest.fixture
async def table(game):
    await game.play(
        KEEPER + investigator(skills="Handgun 60") + "p1> /busters gun gun:.38\ngm> /coc npc name:Thug dex:8"
    )
    return game


async def set_to(game, field, value):
    return (await game.play(f"gm> /gm set who:Gem field:{field} value:{value}")).gm


async def sheet(game):
    return (await game.play("p1> /coc sheet")).seen_by("p1")


async def test_someone_out_cold_can_only_endure(table):
    await set_to(table, "hp", 1)
    others = ["/coc check skill:45", "/coc sanity loss:0/1", "/coc resist active:STR passive:9", "/train roof speed:10"]
    for command in [*HANDWORK, *others, "/busters declare name:Gem dex:9 skill:50", "/train rider place:roof"]:
        assert "Gem is down" in await table.refused(f"p1> {command}"), command
    for command in ("check skill:Luck", "check skill:CON x3", "resist active:CON passive:9"):
        assert "rolled" in (await table.play(f"p1> /coc {command}")).public


async def test_useless_arms(table):
    assert "useless**\n" not in (await table.play("gm> /firearms wound who:Gem damage:6 location:left arm")).public
    assert (await table.play("gm> /firearms wound who:Gem damage:1 location:left arm")).public.endswith("**useless**")
    assert "(can take 6), **useless**" in await sheet(table)
    for command in ("/firearms shoot gun:shotgun", "/busters shoot gun:Thompson", "/busters shoot situation:two guns"):
        assert "only one arm" in await table.refused(f"p1> {command}")
    assert "fires" in (await table.play("p1> /busters shoot")).public
    await set_to(table, "right arm wounds", 7)
    for command in HANDWORK:
        assert "neither arm" in await table.refused(f"p1> {command}"), command
    assert "fires" in (await table.play("gm> /busters shoot who:Gem\ngm> click Do it anyway")).public


async def test_an_arm_lost_in_a_turn_ends_its_fire(table):
    declare = "p1> /firearms declare gun:Beretta target:Thug called:left arm actions:1\n"
    declare += "gm> /firearms declare who:Thug gun:shotgun damage:4d6 target:Gem\n"
    replies = await table.play(declare + "dice 20 6\ngm> /firearms turn")
    assert "Thug has the use of only one arm" in replies.gm
    assert "Thug fires" not in replies.public


async def test_the_dying_die_at_the_end_of_the_next_round(table):
    await table.play("gm> /busters declare who:Thug damage:12 skill:90 target:Gem")
    assert "**dead**" not in (await table.play("dice 50\ngm> /busters round")).public
    wait = "gm> /busters declare who:Thug doing:gloat\n"
    await table.play(wait)
    assert "Gem was not saved in time" in (await table.undoes("gm> /busters round")).public
    assert "**dead**" not in (await table.play("gm> /coc heal who:Gem amount:1\ngm> /busters round")).public


async def test_the_dying_die_as_time_passes(table):
    replies = await table.play("gm> /coc hurt who:Gem, Thug damage:13\ngm> /time pass 1 day")
    assert "Gem was not saved" in replies.public
    assert "Thug was not saved" in replies.gm
    assert "Thug was not saved" not in replies.public
    assert "is dead" in await table.refused("gm> /coc heal who:Gem amount:2")


async def test_someone_left_dying_is_not_healed_a_scene_later(table):
    await table.play("gm> /coc hurt who:Gem damage:13\ngm> /log night")
    assert "by the rules has died" in await table.refused("gm> /coc heal who:Gem")


async def test_a_crippled_npc_holds_up_no_turn_and_fires_if_the_gm_insists(table):
    await table.play(
        "gm> /firearms equip who:Thug gun:shotgun\ngm> /firearms wound who:Thug damage:9 location:left arm"
    )
    assert "only one arm, and acts no more" in (await table.play("gm> /firearms turn target:Gem")).gm
    await table.play("gm> /firearms declare who:Thug target:Gem\ngm> click Do it anyway")
    assert "Thug fires" in (await table.play("gm> /firearms turn")).public


async def test_a_group_is_shot_at_without_its_fallen(table):
    await table.play("gm> /coc npc name:Rat count:2\ngm> /coc hurt who:Rat 1 damage:20")
    assert "fires at Rat 2" in (await table.play("p1> /busters shoot target:rats")).public
    assert "fires at Gem" not in (await table.play("p1> /busters shoot target:everyone")).public


async def test_setting_hit_points(table):
    assert "HP **5/12**" in await set_to(table, "hp", 5)
    assert "HP **5/6**" in await set_to(table, "max hp", 6)
    await set_to(table, "unconscious", "yes")
    assert "HP **4/6** · **unconscious**" in await set_to(table, "hp", -1)
    assert "**dying**" in await set_to(table, "hp", -6)
    assert "stays unconscious" in await table.refused("gm> /gm set who:Gem field:unconscious value:no")
    await set_to(table, "hp", 3)
    assert "unconscious" not in await sheet(table)


@pytest.mark.parametrize(
    ("fields", "state"),
    [
        ({"head wounds": 7}, "unconscious"),
        ({"head wounds": 30}, "dead"),
        ({"head wounds": 4, "head capacity": 2}, "dead"),
        ({"sanity": 0}, "permanent insanity"),
        ({"cthulhu mythos": 99}, "permanent insanity"),
    ],
)
async def test_a_value_that_is_set_has_its_consequences(table, fields, state):
    for field, value in fields.items():
        told = await set_to(table, field, value)
    assert f"**{state}**" in told
    assert f"**{state}**" in await sheet(table)


async def test_a_chest_wound_that_is_set_calls_for_its_roll_and_is_taken_back(table):
    assert "rolled 99" in (await table.play("dice 99\ngm> /gm set who:Gem field:chest wounds value:13")).gm
    assert "unconscious" in await sheet(table)
    assert "unconscious" not in await set_to(table, "chest wounds", 12)


async def test_the_permanently_insane_are_the_gms(table):
    await set_to(table, "sanity", 0)
    assert "permanently insane" in await table.refused("p1> /busters shoot")
    assert "Raise it first" in await table.refused("gm> /gm set who:Gem field:insanity value:none")
    assert "fires" in (await table.play("gm> /busters shoot who:Gem")).public


@pytest.mark.parametrize(
    "since",
    [
        "gm> /undo",
        "gm> /time pass 1 minute",
        "gm> /log scene",
        "p1> /firearms declare\ndice 98 98 98\ngm> /firearms turn",
    ],
)
async def test_a_stray_shot_cannot_land_once_play_has_moved_on(table, since):
    await table.play(STRAY + since)
    assert "hit by the stray" not in await table.refused("gm> select Thug")


@pytest.mark.parametrize("gun", ["gun:Colt Detective", "actions:2"])
async def test_a_hit_lands_before_its_victim_acts(table, gun):
    await table.play(
        f"gm> /firearms equip who:Thug gun:Colt Government\np1> /firearms declare target:Thug {gun} called:head dex:20"
    )
    assert "Thug fires" not in (await table.play("dice 20\ngm> /firearms turn target:Gem")).public
    assert "half played" in await table.refused("p1> /firearms declare")
    assert not (await table.play("restart\ngm> /firearms turn")).public
    killed = await table.undoes("dice 6 6\ngm> select 2d6+4")
    assert "Thug drops" in killed.public
    assert "Thug fires" not in killed.public
    grazed = await table.play("dice 1 98 98 98\ngm> select 1d6")
    assert (grazed.public.count("Thug fires"), grazed.public.count("Gem fires")) == (2, 1)
    assert "Declarations stand for Thug" in grazed.gm
