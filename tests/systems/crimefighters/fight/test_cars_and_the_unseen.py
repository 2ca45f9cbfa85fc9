"""Open ground with people in cars, in hiding or invisible."""

import pytest

from tests.maps import write_plan
from tests.play import hero

CAST = f"gm> /gm claim\n{hero()}{hero('p2', 'Vera')}gm> /npc add name:Thug\n"
START = "gm> /fight start distance:10yd surprise:none\n"
BLAST = "gm> /fight set range:3\np1> /fight declare throw nitro at thug\ndice 1 1 1\ngm> /fight next\n"


def chase(speed):
    crews = "quarry_crew:Thug pursuer_crew:Dan"
    return f"gm> /drive chase quarry:sedan pursuer:sedan gap:10yd {crews} quarry_speed:{speed} pursuer_speed:{speed}\n"


async def test_a_blast_spares_a_hidden_npc_who_has_no_part_in_the_fight(game):
    await game.play(CAST + "gm> /npc add name:Lurker hidden:true\n" + START)
    assert "caught Thug." in (await game.play(BLAST)).gm


async def test_someone_on_foot_gives_up_on_a_moving_car(game):
    await game.play(CAST + chase(40) + START + "p2> /fight declare chase thug\np1> /fight declare wait 20s")
    assert "Vera gives up the chase: Thug is too fast" in (await game.play("gm> /fight next")).public


async def test_a_blow_at_someone_in_a_standing_car_starts_with_the_run(game):
    await game.play(CAST + chase(0) + START)
    for seat in "p1", "p2":
        assert "run at Thug" in (await game.play(f"{seat}> /fight declare punch thug")).public


async def test_an_npc_with_fists_goes_for_someone_he_can_catch(game):
    await game.play(CAST + "gm> /npc add name:Cop\n" + chase(40) + START)
    assert "strike Vera" in (await game.play("gm> /fight declare cop attacks")).gm


async def test_the_gms_tracker_shows_an_order_that_follows(game):
    await game.play(CAST + START + "gm> /fight declare thug waits 20s\ngm> /time pass amount:5s")
    assert "and keeps at it" in (await game.play("gm> /fight status")).gm
    assert "; then flee" in (await game.play("gm> /fight declare thug flees\ngm> /fight status")).gm.split("↳")[-1]


@pytest.mark.parametrize("before", ["", START])
async def test_the_table_hears_nothing_of_an_invisible_heros_purse_experience_or_cover(game, before):
    await game.play(CAST + "gm> /gm set who:Dan field:invisible value:yes\n" + before)
    for line, told in [
        ("gm> /money give who:heroes amount:5", "Dan gets"),
        ("gm> /xp give who:Dan, Vera points:500", "Dan: "),
        *[("gm> /fight set who:Dan cover:50", "half cover")] * bool(before),
        *[("p1> /xp invest points:5", "invests"), ("p1> /xp raise agility", "rises")] * (not before),
    ]:
        replies = await game.play(line)
        assert told in replies.seen_by("p1")
        assert "Dan" not in replies.seen_by("p2")


async def test_the_tracker_does_not_give_squares_that_are_only_a_guess(game, tmp_path):
    await game.play(CAST + START)
    replies = await game.play(f"gm> /map set file:{write_plan(tmp_path)}\np1> /fight status")
    assert "Fight tracker" in replies.seen_by("p1")
    assert "B2" not in replies.seen_by("p1")
    assert "where the heroes come in" in await game.refused("p1> /aim target:Thug")
    assert "B2" in (await game.play("gm> /map place who:Dan at:B2\np1> /fight status")).seen_by("p1")


async def test_nobody_aims_at_someone_who_has_got_away(game):
    await game.play(CAST + "p1> /character equip weapon:Colt .45\n" + START + "gm> /fight declare thug flees")
    await game.play("gm> /time pass amount:20s")
    assert "got away" in await game.refused("p1> /aim target:Thug")
