import pytest

from tests.investigators import KEEPER, investigator
from tests.play import assert_no_leak

TABLE = KEEPER + investigator(skills="Firearms 99, Handgun 99, Brawl 99")
PRYING = """
p1> /coc sheet
p1> /coc sheet who:Ghoul
p1> /coc skills who:Ghoul
p1> /npc list
p1> /character list
p1> complete /coc resist against:
p1> complete /coc check skill:cl
p1> /coc resist active:STR passive:STR against:Shoggoth
"""


async def test_a_monsters_numbers():
    script = """gm> /coc npc name:Ghoul {secret}
dice 1
p1> /coc resist active:STR passive:POW against:Ghoul
dice 50 3
p1> /coc strike target:Ghoul
dice 99
gm> /coc check skill:Claw who:Ghoul secret:false
dice 99
gm> /coc strike skill:Claw who:Ghoul target:Gem
dice 99
gm> /coc sanity loss:1/1d2 who:Ghoul
gm> click Reveal
gm> /coc heal who:Ghoul amount:1
"""
    secrets = ["hit_points:20 pow:8 skills:Claw 30", "hit_points:40 pow:15 armour:1 skills:Claw 60, Clutch 10"]
    await assert_no_leak(TABLE + script + PRYING, *secrets)


async def test_a_hidden_monster():
    script = """gm> /coc npc name:{secret} hidden:true
gm> /coc check skill:Notice who:npcs secret:false
gm> /coc hurt who:npcs damage:1d4
gm> /coc heal who:npcs
p1> /coc check skill:Notice
"""
    await assert_no_leak(TABLE + script + PRYING, "Shoggoth", "Byakhee count:2")


@pytest.mark.parametrize(
    "roll",
    [
        "gm> /coc check skill:Psychology who:Gem",
        "p1> /coc check skill:Psychology secret:true",
        "gm> /coc resist active:POW passive:10 who:Gem",
        "gm> /coc sanity loss:0/12 who:Gem mythos:true",
    ],
)
async def test_the_keepers_rolls(roll):
    after = "\np1> /coc skills\np1> /coc check skill:Cthulhu Mythos"
    await assert_no_leak(f"{TABLE}dice {{secret}}\n{roll}{after}{PRYING}", "1", "99")


async def test_a_cthulhubusters_round():
    script = """gm> /coc npc name:Ghoul {secret}
gm> /coc npc name:Shoggoth hidden:true {secret}
gm> /busters declare who:Shoggoth doing:ooze closer
gm> /busters declare who:Ghoul gun:.38 target:Gem
p1> /busters declare target:Ghoul damage:1d4
p1> /busters order
dice 50 4 15 2 99
gm> /busters round
"""
    secrets = ["dex:9 hit_points:20 skills:Firearms 30", "dex:12 hit_points:40 armour:2 skills:Firearms 60"]
    await assert_no_leak(TABLE + script + PRYING, *secrets)


async def test_a_firearms_turn():
    script = """gm> /coc npc name:Ghoul {secret}
gm> /firearms declare who:Ghoul gun:Colt Government target:Gem
p1> /firearms declare gun:Beretta target:Ghoul called:chest
p1> /firearms order
dice 20 6 98 98 98 98
gm> /firearms turn
"""
    secrets = ["dex:11 hit_points:20 armour:1 skills:Handgun 30", "dex:12 hit_points:40 armour:4 skills:Handgun 60"]
    await assert_no_leak(TABLE + script + PRYING, *secrets)


async def test_a_picked_damage_and_a_mended_wound():
    script = """gm> /coc npc name:Ghoul {secret}
dice 50 14
p1> /firearms shoot gun:detective target:Ghoul
dice 5
gm> select 1d6
gm> /coc heal who:Ghoul amount:2
"""
    await assert_no_leak(TABLE + script + PRYING, "hit_points:20 armour:1", "hit_points:40 armour:2")


async def test_a_gun_of_the_keepers_making():
    script = """gm> /firearms gun gun:{secret} damage:3d6
p1> complete /firearms equip gun:
p1> /firearms equip gun:Lightning gun
"""
    await assert_no_leak(TABLE + script, "Lightning gun", "Luger")


async def test_figures_that_the_keeper_types():
    script = "dice 5 14 6\ngm> /firearms shoot damage:1d6 {secret}"
    await assert_no_leak(TABLE + script, "skill:40 armour:1 capacity:4", "skill:70 armour:3 capacity:12")


@pytest.mark.parametrize("hidden", ["false", "true"])
async def test_why_an_npc_holds_his_fire(hidden):
    script = f"""gm> /coc npc name:Ghoul hidden:{hidden}
gm> /coc npc name:Byakhee hidden:true
gm> /busters declare who:Ghoul gun:.38 target:Byakhee
{{secret}}
p1> /busters declare doing:listen
gm> /busters round
gm> /undo
"""
    reasons = [
        "gm> /busters cancel who:Ghoul",
        "gm> /gm set who:Ghoul field:ammo value:0",
        "gm> /coc hurt who:Byakhee damage:99",
        "gm> /busters declare who:Ghoul target:Gem\ngm> /gm set who:Ghoul field:ammo value:0",
    ]
    await assert_no_leak(TABLE + script, *reasons)


async def test_a_round_in_which_only_someone_hidden_acts():
    script = "gm> /coc npc name:Ghoul hidden:true\n{secret}\n" + PRYING
    deeds = [
        "gm> /busters declare who:Ghoul doing:creep up target:Gem\ngm> /busters round\ngm> /undo",
        "gm> /busters declare who:Ghoul gun:.38 target:Gem\n"
        "gm> /gm set who:Ghoul field:ammo value:0\ngm> /busters round",
        "gm> /firearms declare who:Ghoul gun:Beretta target:Gem\ndice 100\ngm> /firearms turn",
        "dice 100\ngm> /firearms shoot who:Ghoul gun:Beretta target:Gem",
    ]
    await assert_no_leak(TABLE + script, "", *deeds)


@pytest.mark.parametrize("hidden", ["false", "true"])
async def test_an_npcs_jam_or_stray_shot(hidden):
    script = f"""gm> /coc npc name:Ghoul hidden:{hidden}
gm> /firearms declare who:Ghoul gun:Beretta target:Gem rapid:true actions:1
dice 98 {{secret}}
gm> /firearms turn
"""
    await assert_no_leak(TABLE + script, "98", "99", "100")


async def test_whether_a_hidden_target_has_dropped():
    script = """gm> /coc npc name:Ghoul hidden:true hit_points:{secret}
gm> /busters declare who:Gem gun:.38 target:Ghoul
dice 50 5 100
gm> /busters round
"""
    await assert_no_leak(TABLE + script, "2", "40")


async def test_a_hit_that_waits_on_someone_who_has_since_hidden():
    script = """gm> /coc npc name:Ghoul hit_points:{secret}
dice 50 14
p1> /firearms shoot gun:detective target:Ghoul
gm> /npc hide who:Ghoul
gm> /firearms gun gun:detective damage:9
"""
    await assert_no_leak(TABLE + script + PRYING, "2", "40")


@pytest.mark.parametrize(
    "since",
    [
        "gm> /gm set who:Gem field:sanity value:-1",
        "gm> /gm set who:Gem field:sanity value:30\ngm> /gm set who:Gem field:mythos value:+2",
        "dice 48\np1> /coc sanity loss:0/0",
        "dice 90 99\np1> /coc sanity loss:0/6 mythos:true",
        "dice 90\ngm> /coc sanity who:Gem loss:0/2 secret:false",
        "dice 90\ngm> /coc sanity who:Gem loss:0/2\ngm> click Reveal",
    ],
)
async def test_sanity_lost_in_secret_outlasts_later_changes(since):
    script = f"dice 90\ngm> /coc sanity who:Gem loss:0/{{secret}}\n{since}\np1> /coc sheet\np1> /roll d100<=sanity"
    await assert_no_leak(TABLE + script, "0", "4")


@pytest.mark.parametrize(
    "hit",
    [
        "dice 50\np1> /busters shoot target:Ghoul damage:5",
        "dice 50\np1> /firearms shoot target:Ghoul damage:5 called:chest skill:200",
        "dice 50\np1> /coc strike target:Ghoul damage:5",
        "gm> /coc hurt who:Ghoul damage:5\ngm> /coc heal who:Ghoul amount:2",
    ],
)
async def test_whether_armour_stopped_a_hit(hit):
    looks = "\np1> /npc list\np1> /coc sheet who:Ghoul"
    await assert_no_leak(f"{TABLE}gm> /coc npc name:Ghoul hit_points:40 armour:{{secret}}\n{hit}{looks}", "0", "4", "9")


async def test_armour_and_resistance_that_the_keeper_types():
    script = """dice 50
gm> /busters shoot who:Gem damage:9 armour:{secret}
dice 1
gm> /coc resist who:Gem active:CON passive:{secret} secret:false
"""
    await assert_no_leak(TABLE + script, "3", "7")


async def test_a_true_name_typed_for_someone_with_no_sheet():
    script = """gm> /coc npc name:Stranger true_name:{secret}
gm> /busters declare name:{secret} doing:smile
gm> /busters declare name:Dread {secret} dex:9 doing:smile
gm> /busters round
"""
    await assert_no_leak(TABLE + script, "Nyarlathotep", "Hastur")


async def test_whether_a_fallen_monster_lives():
    script = """gm> /coc npc name:Ghoul count:2 hit_points:40
gm> /gm set who:Ghoul 1 field:{secret}
gm> /coc hurt who:ghouls damage:1d4
p1> /busters declare doing:look
gm> /busters round
gm> /time pass 1 hour
p1> /coc strike target:Ghoul 1
"""
    await assert_no_leak(TABLE + script + PRYING, "unconscious value:yes", "hp value:0", "dead value:yes")
