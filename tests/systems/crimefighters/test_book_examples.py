"""The book's worked examples and the edges of each rule, played with scripted dice."""

from tests.play import hero

ARMED = f"gm> /gm claim\n{hero()}p1> /character equip colt\ngm> /npc add name:Thug hit_points:12\n"


async def test_power_57_and_willpower_72_give_twelve_and_a_d8(game):
    sheet = (await game.undoes("dice 42 25 72 25 66 81 25 8 1 1 5 8\np1> /character roll name:Dan", by="p1")).public
    for line in ["Power **57**", "Aptitude **50**", "Left **25**", "Right **71**", "Agility **81**", "Presence **25**"]:
        assert line in sheet
    assert all(part in sheet for part in ["**20/20**", "HP 12 + 8", "$50", "**Power:** Luck"])
    assert "Power:" not in (await game.play("dice 1 1 1 1 1 1 1 1 1 1 6\np1> /character roll name:Max")).public


async def test_skills_come_from_two_budgets_with_their_extras_free_in_any_order(game):
    await game.play("gm> /gm claim\n" + hero(mental_aptitude=40))
    for skills in ("Oceanography, sailing, French, aerials, flips", "flips; FRENCH; sailing; oceanography and aerials"):
        replies = await game.undoes(f"p1> /character learn skill:{skills}")
        assert "Skill points: 0 mental, 30 agility" in replies.public
    assert "(Old Norse)" in (await game.undoes("p1> /character learn skill:language old norse")).public
    assert "Aerials and Judo cost 80 agility points, and Dan has 70" in await game.refused(
        "p1> /character learn aerials, judo"
    )
    await game.play("gm> /character learn skill:Legal who:Dan")
    assert "**Legal**" in (await game.play("gm> click Do it anyway")).public
    await game.undoes("gm> /character forget skill:law who:Dan")


async def test_a_shot_hits_on_its_chance_and_incapacitates_from_half_hit_points(game):
    await game.play(ARMED)
    shot = "p1> /shoot target:thug range:20 cover:25 target_moving:true"
    assert "**misses**" in (await game.undoes(f"dice 36\n{shot}")).public
    for dice, hit_points, drops in [("35 41 2 2 70", 6, True), ("35 41 2 2 71", 6, False), ("35 41 1 2 1", 7, False)]:
        replies = await game.undoes(f"dice {dice}\n{shot}")
        assert "**35%**" in replies.public
        assert f"HP **{hit_points}/12**" in replies.gm
        assert ("Thug drops" in replies.public) == drops


async def test_a_jam_spends_no_round_and_an_empty_gun_is_refused(game):
    await game.play(ARMED)
    assert "7/7, jammed" in (await game.play("dice 99\np1> /shoot modifier:100 shots:3")).public
    assert "jammed" in await game.refused("p1> /shoot")
    assert "still jammed" in (await game.play("dice 3\np1> /unjam")).public
    assert "**clears**" in (await game.play("dice 2\np1> /unjam")).public
    assert "empty after 7 of 9" in (await game.play(f"dice {'98 ' * 7}\np1> /shoot shots:9")).public
    assert "empty" in await game.refused("p1> /shoot")
    assert "7 s" in (await game.undoes("p1> /reload")).public


async def test_bad_shots_name_the_cause(game):
    await game.play(ARMED)
    assert "no weapon called “raygun”" in await game.refused("p1> /shoot weapon:raygun")
    assert "not a distance" in await game.refused("p1> /shoot range:far")
    assert "has no Beretta" in await game.refused("p1> /shoot weapon:beretta")
    assert "accuracy:60" in await game.refused("p2> /shoot")


async def test_luck_shifts_the_roll_by_ten_either_way(game):
    await game.play(ARMED + "gm> /game settings luck:everyone")
    for luck_roll, last_hit in [(50, 75), (90, 65), (91, 55)]:
        await game.play(f"gm> /luck reveal\ndice {luck_roll}\ngm> /luck roll")
        assert "**hits**" in (await game.play(f"dice {last_hit}\np1> /shoot")).public
        assert "**misses**" in (await game.play(f"dice {last_hit + 1}\np1> /shoot")).public
    assert "**Dan** had **bad** luck" in (await game.undoes("gm> /luck reveal")).public


async def test_reactions_and_presence(game):
    await game.play(hero(willpower=39))
    replies = await game.play("dice 76\np1> /react threatened:true criminal:true danger:true")
    assert "**Unfriendly**" in replies.public
    assert "= **6**" in replies.public
    presence = "p1> /presence willpower:90 criminal:true"
    assert "**works**" in (await game.undoes(f"dice 55\n{presence}", by="p1")).public
    assert "**fails**" in (await game.play(f"dice 56\n{presence}")).public
    assert "has 19 left" in await game.refused(presence)


async def test_five_power_binoculars_see_five_times_as_far(game):
    assert "**150 yd**. Nobody" in (await game.play("dice 3 2 2\np1> /encounter terrain:open binoculars:5")).public
    assert "No encounter" in (await game.play("dice 2\np1> /encounter crowd:empty")).public


async def test_power_86_throws_76_yards_and_the_blast_comes_on_its_second(game):
    await game.play(f"gm> /gm claim\n{hero(physical_power=86)}gm> /npc add name:Thug count:2")
    await game.play("dice 5 2\np1> /tnt light fuse:6 sticks:2")
    assert "76 yd at most" in await game.refused("p1> /tnt throw range:77")
    assert "lands 9 yd" in (await game.undoes("dice 66 6 1\np1> /tnt throw range:76")).public
    assert "BOOM" not in (await game.play("gm> /time pass 10s")).public
    assert "explode in Dan's hand" in (await game.play("gm> /time pass 1s")).public
    replies = await game.undoes("dice 10 1 6 3 1 1\ngm> /tnt blast inner:Dan outer:thugs")
    assert "Dan: HP **3/14**" in replies.public
    assert "Thug 1: HP **1/10**" in replies.gm
    assert "Thug 2: HP **8/10**" in replies.gm


async def test_a_forgotten_skill_takes_its_free_language_with_it(game):
    await game.play(f"gm> /gm claim\n{hero()}p1> /character learn astronomy, french, german")
    assert "With it goes Language (French)" in (await game.play("gm> /character forget astronomy who:Dan")).gm
    sheet = await game.refused("p1> /character sheet")
    assert "**Skills:** Language (German)\n" in sheet
    assert "50 mental" in sheet
