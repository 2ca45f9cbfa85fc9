from tests.play import assert_no_leak, hero

TABLE = "gm> /gm claim\n" + hero() + "gm> /npc add name:Thug\n"


async def test_a_house_weapon_until_it_is_listed():
    add = TABLE + "gm> /weapon add name:{secret} damage:1d8\n"
    pry = """
        p1> /weapon list
        p1> complete /character equip weapon:ray
        p1> complete /money buy item:ray
        p1> complete /weapon remove name:ray
        p1> /character equip weapon:ray
        p1> /money buy item:pistol
        p1> click Pick a weapon
    """
    await assert_no_leak(add + pry, "Ray gun", "Luger")


async def test_a_house_weapon_once_it_is_listed_or_carried(game):
    await game.play(TABLE + "gm> /weapon add name:Luger damage:1d8\ngm> click List it")
    await game.play("gm> /weapon add name:Ray gun damage:1d8\np1> /character equip weapon:ray gun")
    listed = (await game.play("p2> /weapon list")).seen_by("p2")
    assert "Luger" in listed
    assert "Ray gun" in listed


async def test_a_driving_skill_that_the_gm_types():
    script = """
        gm> /drive corner vehicle:sedan speed:28 modifier:-50 skill:{secret}
        gm> /drive chase quarry:sedan pursuer:van quarry_speed:28 quarry_skill:{secret}
        p1> /roll 10d100
    """
    await assert_no_leak(TABLE + script, "ordinary", "race")


async def test_an_npcs_speed_through_a_corner(game):
    await game.play(TABLE + "gm> /gm set who:Thug field:good_driver value:yes")
    await game.play("gm> /drive chase quarry:sedan pursuer:van quarry_crew:Thug pursuer_crew:Dan quarry_speed:50")
    replies = await game.play("gm> click Corner\ngm> /drive chase")
    assert "30 mph" in replies.gm
    assert "30 mph" not in replies.public


async def test_tending_someone_who_stays_down_does_not_tell_whether_he_lives():
    medic = TABLE + "p1> /character learn medical\ngm> /gm set who:Thug field:{secret}\n"
    after = "\np1> /npc list\np1> /roll 10d100\ngm> /gm screen"
    await assert_no_leak(medic + "p1> /heal treat Thug" + after, "dead value:yes", "unconscious_minutes value:60")
    await assert_no_leak(medic + "p1> /heal stimulant Thug" + after, "dead value:yes", "incapacitated value:yes")


async def test_what_an_invisible_hero_does_and_suffers(game):
    await game.play("gm> /gm claim\n" + hero(power="Invisibility", hit_points=60))
    await game.play("p1> /character learn lockpicking\np1> /power invisibility")
    for line in (
        "p1> /check skill:Lockpicking",
        "p1> /check skill:search",
        "p1> /move run time:5s",
        "p1> /move fall height:10",
        "p1> /character equip colt",
        "gm> /hazard damage target:Dan amount:2",
        "gm> /hazard acid target:Dan strength:weak",
    ):
        replies = await game.play(line)
        assert replies.seen_by("p1"), line
        assert not replies.seen_by("p2"), line
