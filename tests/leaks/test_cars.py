from tests.play import assert_no_leak, hero

CAST = "gm> /gm claim\n" + hero() + "p1> /character equip weapon:Colt .45\ngm> /npc add name:Thug hit_points:50\n"


async def test_an_npc_drivers_skill():
    script = CAST + "gm> /gm set who:Thug field:good_driver value:{secret}\n"
    script += "gm> /drive corner vehicle:sedan speed:28 who:Thug modifier:-50\np1> /roll 10d100"
    await assert_no_leak(script, "yes", "no")


async def test_a_hidden_passenger_and_an_npcs_hit_points_in_a_chase():
    script = """
        gm> /npc add name:Magnus hidden:true
        gm> /drive chase quarry:sedan pursuer:van pursuer_crew:Dan quarry_speed:50 quarry_crew:{secret}
        p1> click Shoot
        gm> /drive crash vehicle:sedan speed:50 modifier:200 who:Thug passengers:{secret}
        p1> /roll 10d100
    """
    await assert_no_leak(CAST + script, "Thug", "Thug, Magnus")
    crash = "gm> /gm set who:Thug field:max hp value:{secret}\ngm> /drive crash sedan speed:50 modifier:200 who:Thug"
    await assert_no_leak(CAST + crash, "40", "60")


async def test_an_npcs_pace_before_the_step():
    script = """
        gm> /drive chase quarry:sedan pursuer:van quarry_crew:Thug pursuer_crew:Dan
        gm> click Pace
        gm> select {secret}
        gm> /drive chase
        p1> click Pace
    """
    await assert_no_leak(CAST + script, "Hold 80 mph", "Hold 90 mph")
