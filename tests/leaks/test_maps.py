"""Pictures are compared byte for byte, and menus with the values that a player's client holds."""

import pytest

from tests.maps import HALL, write_plan, write_vtt
from tests.play import assert_no_leak, hero

TABLE = f"gm> /gm claim\n{hero(hit_points=200)}p1> /character equip colt\n"
# Newcomers are placed, and then a player tries everything.
PRYING = f"""
{hero("p2", "Vera", hit_points=200)}
gm> /npc add name:Thug hit_points:200
gm> /map show
gm> click Show the table
p1> /map show
p1> complete /map place at:
p1> complete /map place who:
p1> complete /map door at:
p1> complete /map set name:
p1> /map place at:K3
p1> /map place at:T9
p1> /map place who:Spy at:C2
p1> /map door at:K2 state:open
p1> /map place at:Spy
p1> /map place at:F3
p1> /undo
p1> /map place at:F3
p1> /map place at:C2
gm> /fight start surprise:none
p1> /fight status
p1> /map show
p1> /fight declare run to K3
p1> /fight declare run to F3
p2> /fight declare take cover
gm> /fight declare who:Thug actions:attack Dan
gm> /fight next
gm> /fight next
p1> /fight status
p1> /map place at:B2
"""
LONGER = """
####################
#......#..2..#.....#
#......+..#..+..33.#
#..#...#..1..#.....#
#......#######.....#
#########..........#
#..................+
####################
"""


async def test_a_hidden_npc_shifts_and_blocks_nobody(tmp_path):
    start = f"{TABLE}gm> /map set file:{write_plan(tmp_path)}\ngm> /map place who:Dan at:B3\n"
    spy = "gm> /npc add name:Spy hidden:true\ngm> /map place who:Spy at:{secret}\n"
    # Behind the door, in Dan's path, where he stops, where Vera arrives and where the thug does.
    await assert_no_leak(start + spy + PRYING, "K3", "D3", "F3", "B2", "G2")


async def test_someone_out_of_sight_is_in_no_picture(tmp_path):
    start = f"{TABLE}gm> /map set file:{write_plan(tmp_path)}\ngm> /map place who:Dan at:B3\n"
    spy = "gm> /npc add name:Spy\ngm> /map place who:Spy at:{secret}\n"
    await assert_no_leak(start + spy + PRYING, "I3", "L5")


@pytest.mark.parametrize("kind", ["plan", "drawn"])
async def test_unseen_rooms_can_be_any_shape_and_size(tmp_path, kind):
    files = {
        "plan": [write_plan(tmp_path, HALL, "vault.txt"), write_plan(tmp_path, LONGER, "cellars.txt")],
        "drawn": [
            write_vtt(tmp_path, "vault.dd2vtt"),
            write_vtt(tmp_path, "cellars.dd2vtt", 31, 17, "blue", [((9, 0), (9, 5), (20, 11))]),
        ],
    }[kind]
    lay = "gm> /map set file:{secret}\ngm> /map place who:heroes at:B3\n"
    # The second time is in mid-fight.
    await assert_no_leak(TABLE + lay + PRYING + lay + "p1> /fight status", *map(str, files))


async def test_an_invisible_hero_does_not_light_up_the_tables_map(tmp_path):
    script = f"""
{TABLE}{hero("p2", "Vera")}
gm> /map set file:{write_plan(tmp_path)}
gm> /map place who:heroes at:B3
gm> /gm set who:Vera field:invisible value:yes
gm> /map place who:Vera at:{{secret}}
gm> click Show the table
p1> /map show
p1> /map place at:F3
"""
    await assert_no_leak(script, "K3", "D3")


async def test_outside_a_fight_the_picture_does_not_tell_friend_from_foe():
    script = f"""
{TABLE}gm> /npc add name:Customer
gm> /map set name:Warehouse
gm> /gm set who:Customer field:side value:{{secret}}
gm> /map show
gm> click Show the table
p1> /map show
"""
    await assert_no_leak(script, "foes", "others")


async def test_only_the_gm_is_offered_a_cases_maps(game):
    await game.play(f"{TABLE}gm> /case start name:editor")
    assert "tea shop" in (await game.play("gm> complete /map set name:")).seen_by("gm")
    offered = (await game.play("p1> complete /map set name:")).seen_by("p1")
    assert "Warehouse" in offered
    assert "tea shop" not in offered
    assert "**The tea shop**" in (await game.play("gm> /map set name:tea shop")).gm
