import pytest

from tests.play import assert_no_leak, hero

SET_UP = f"""
gm> /gm claim
{hero(hit_points=99)}
p1> /character equip colt
gm> /npc add name:Thug weapon:colt hit_points:90
"""
START = "gm> /fight start distance:30 surprise:none\n"
DOSSIER = "p1> /character sheet picture:true\np1> click Show the table\n"
DOSSIER += "gm> /character sheet who:Dan picture:true\ngm> click Show the table\n"
TIMELINE = "p1> /fight timeline\ngm> /fight timeline\ngm> click Show the table\n"
SNIPER = "gm> /npc add name:Sniper weapon:BAR hidden:true\n"


async def test_luck_is_in_no_dossier():
    await assert_no_leak(f"{SET_UP}gm> /luck set Dan value:{{secret}}\n{DOSSIER}", "good", "bad")


async def test_a_contacts_rating_is_in_no_dossier():
    await assert_no_leak(f"{SET_UP}gm> /contact add who:Dan career:Coroner rating:{{secret}}\n{DOSSIER}", "10", "40")


async def test_sanity_lost_in_secret_is_in_no_dossier():
    script = "gm> /gm claim\np1> /coc investigator name:Dan\ngm> /coc sanity loss:{secret} who:Dan secret:true\n"
    await assert_no_leak(script + DOSSIER, "1/1", "2/2")


async def test_an_npcs_dossier_tells_a_player_nothing():
    ask = "p1> /character sheet who:thug picture:true\np1> /character sheet who:sniper picture:true"
    await assert_no_leak(f"{SET_UP}{{secret}}{ask}", "", SNIPER, "gm> /gm set thug field:hp value:5\n")


async def test_a_hidden_npc_has_no_lane_and_takes_up_no_room():
    orders = "gm> /fight declare actions:draw, light tnt 20s, wait 9s, fire who:sniper\n"
    await assert_no_leak(f"{SET_UP}{START}{{secret}}gm> /time pass 9s\n{TIMELINE}", "", SNIPER + orders)


@pytest.mark.parametrize("fate", ["", "gm> /gm set sniper field:hit_points_left value:0\n"], ids=["up", "down"])
async def test_what_he_did_while_hidden_stays_secret_once_he_is_revealed(fate):
    play = f"gm> /time pass 5s\n{fate}gm> /time pass 1s\ngm> /npc reveal sniper\ngm> /time pass 1s\n{TIMELINE}"
    orders = "gm> /fight declare actions:pick the lock 2s, wait 9s who:sniper\n"
    await assert_no_leak(f"{SET_UP}{SNIPER}{START}{{secret}}{play}", "", orders)


@pytest.mark.parametrize(
    "orders", [("draw, fire", "draw, flee"), ("wait 9s, fire", "wait 2s"), ("take cover 9s", "set a trap 8s")]
)
async def test_an_npcs_plans_are_not_on_the_timeline(orders):
    play = f"gm> /fight declare {{secret}}\ndice 2 2\ngm> /time pass 3s\n{TIMELINE}"
    await assert_no_leak(SET_UP + START + play, *orders)


async def test_the_foes_initiative_does_not_move_a_heros_plans():
    play = f"p1> /fight declare draw\ndice 1 {{secret}}\ngm> /time pass 1s\n{TIMELINE}"
    await assert_no_leak(SET_UP + START + play, "2", "4")


async def test_a_fuses_true_time_is_not_on_the_timeline():
    play = f"p1> /fight declare light tnt 8s\ndice 2 2 {{secret}}\ngm> /time pass 2s\n{TIMELINE}"
    await assert_no_leak(SET_UP + START + play, "4 1", "5 2")


async def test_an_invisible_heros_doings_are_not_on_the_timeline():
    # The GM plays him, as what a player declares for him is that player's to see.
    vanish = hero("gm", "Wraith", power="Invisibility") + "gm> /power invisibility who:Wraith\n"
    play = f"gm> /fight declare actions:{{secret}} who:Wraith\ndice 2 2\ngm> /time pass 2s\n{TIMELINE}"
    await assert_no_leak(SET_UP + vanish + START + play, "run 5s", "wait 4s, take cover")


async def test_an_invisible_heros_dossier_is_closed_to_other_players():
    vanish = hero("gm", "Wraith", power="Invisibility") + "p1> /character sheet who:Wraith\n"
    vanish += "gm> /power invisibility who:Wraith\ngm> /gm set Wraith field:agility value:{secret}\n"
    ask = "p1> click Dossier\np1> /character sheet who:Wraith picture:true"
    await assert_no_leak(SET_UP + vanish + ask, "20", "90")
