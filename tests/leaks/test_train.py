from tests.play import assert_no_leak, open_game

SCENE = "gm> /gm claim\ngm> /train scene speed:35\n"
AFTERWARDS = """
p2> /train rider place:roof
p1> /train rider
p1> /train scene
p1> complete /train roof who:
p1> /train attack
p1> /train roof
gm> /train scene speed:20
"""


async def test_a_secret_roll_for_a_player_leaves_no_trace(tmp_path):
    async with open_game(tmp_path / "game.db") as game:
        p1 = (await game.play("p1> /gm claim")).public.split()[0]
    await assert_no_leak(
        SCENE + "{secret}" + AFTERWARDS,
        "",
        f"dice 2\ngm> /train roof who:{p1} bonus:4 secret:true",
        "gm> /train hit secret:true",
        "gm> /train drive who:Saboteur using:engineer speed:60 secret:true",
    )


async def test_a_players_own_secret_roll_reads_the_same_whatever_happens():
    await assert_no_leak(SCENE + "dice {secret}\np1> /train roof secret:true" + AFTERWARDS, "20", "12", "2")


async def test_nobody_unseen_is_called_when_the_speed_changes():
    await assert_no_leak(
        SCENE + "{secret}" + AFTERWARDS,
        "",
        "gm> /npc add name:Assassin hidden:true\ngm> /train climb who:Assassin bonus:20",
        "gm> /train rider who:Assassin place:roof secret:true",
    )


async def test_an_npcs_bonus_stays_with_the_gm():
    script = """dice 15
gm> /train roof who:Thug bonus:{secret}
dice 10
gm> /train attack who:Thug bonus:{secret}
dice 15
gm> /train fall who:Thug bonus:{secret} secret:true
gm> click Reveal
"""
    await assert_no_leak(SCENE + script, "2", "7")


async def test_a_true_or_hidden_name_makes_no_rider():
    script = """gm> /coc npc name:Stranger true_name:{secret} hidden:true
gm> /train roof who:Stranger ({secret}, hidden)
gm> /train roof who:{secret}
gm> /train roof who:Dread {secret}
gm> /train rider who:Stranger ({secret}, hid place:roof
"""
    await assert_no_leak(SCENE + script + AFTERWARDS, "Nyarlathotep", "Hastur")


async def test_damage_and_posture_from_a_secret_roll():
    script = "dice {secret}\np1> /train inside secret:true\ndice 15\np1> /train attack kind:melee place:inside"
    await assert_no_leak(SCENE + script + AFTERWARDS, "20", "1")
