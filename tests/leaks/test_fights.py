import pytest

from tests.play import assert_no_leak, hero

SET_UP = f"""
gm> /gm claim
{hero(hit_points=99)}
p1> /character equip colt
gm> /npc add name:Thug weapon:colt hit_points:90
"""
START = "gm> /fight start distance:30 surprise:none\n"
LOOK = "p1> /fight status\np1> /npc list\np1> complete /shoot target:\np1> /fight declare fire at sniper\n"


@pytest.mark.parametrize("declaration", ["wait 6s", "draw, fire", "wait"])
async def test_an_ambush_shows_in_no_order_waiting_list_or_skip(declaration):
    ambush = "gm> /npc add name:Sniper weapon:BAR hidden:true count:2\n"
    orders = "gm> /fight declare actions:creep closer 2s, draw, wait 9s, fire who:snipers\n"
    play = f"p1> /fight declare {declaration}\n{LOOK}gm> /fight next\n{LOOK}gm> /fight next\ngm> /fight end"
    await assert_no_leak(f"{SET_UP}{START}{{secret}}{play}", "", ambush, ambush + orders)


async def test_a_hidden_gun_that_jams_does_not_stop_the_clock():
    ambush = "gm> /npc add name:Sniper weapon:BAR hidden:true\ngm> /fight declare actions:fire 1 who:sniper\n"
    play = "p1> /fight declare wait 6s\ndice 2 2 99\ngm> /fight next"
    await assert_no_leak(f"{SET_UP}{START}{{secret}}{play}", "", ambush)


@pytest.mark.parametrize(
    ("order", "faces"),
    [("light tnt 20s, throw it at thug", ("2 2 1 1", "2 2 5 2")), ("throw grenade", ("2 2 9 4 1 1", "2 2 9 4 1 6"))],
)
async def test_a_fuse_shows_nowhere_until_it_goes_off(order, faces):
    play = f"p1> /fight declare {order}\ndice {{secret}}\ngm> /fight next\n{LOOK}"
    play += "p1> /fight declare wait 2s\ngm> /fight next"
    await assert_no_leak(SET_UP + START + play + "\ngm> /fight end", *faces)


async def test_an_npcs_plans_ammunition_and_scores():
    play = f"gm> /fight declare draw, wait 5s, fire\np1> /fight declare wait 6s\ngm> /fight next\n{LOOK}"
    await assert_no_leak(
        f"{SET_UP}gm> /gm set thug {{secret}}\n{START}{play}", "field:ammo value:1", "field:accuracy value:9"
    )
    play = f"gm> /fight declare {{secret}}\np1> /fight declare wait 2s\ngm> /fight next\n{LOOK}"
    await assert_no_leak(SET_UP + START + play, "draw, fire 3 at dan", "draw, flee")


async def test_npc_hit_points_and_whether_he_is_dead():
    play = f"p1> /shoot\ndice 2 2 1 50 4 4 1\ngm> /fight next\n{LOOK}gm> /fight end"
    await assert_no_leak(f"{SET_UP}gm> /gm set thug field:hit_points value:{{secret}}\n{START}{play}", "8", "19")


async def test_luck_in_a_fight():
    play = "p1> /fight declare fire, punch thug, throw rock\ndice 2 2 5 10 1 1 5 1 98\ngm> /fight next"
    await assert_no_leak(f"{SET_UP}gm> /luck set Dan value:{{secret}}\n{START}{play}", "good", "normal", "bad")


async def test_no_menu_carries_a_number_that_counts_the_hidden():
    script = f"gm> /gm claim\n{hero()}{{secret}}\ngm> /npc add name:Thug\np1> /character equip colt\n{START}"
    script += "gm> /fight end\ngm> /drive chase quarry:sedan pursuer:sedan gap:90 quarry_crew:Thug pursuer_crew:Dan\n"
    await assert_no_leak(script + "p1> click Shoot", "", "gm> /npc add name:Sniper hidden:true")
