"""A chase and a fight share one clock and one set of distances."""

import json
import re

from pulpbot.core.upgrades import Upgrader, edits_since
from pulpbot.systems.crimefighters.chase.running import RunningChase
from tests.play import hero

CAST = f"gm> /gm claim\n{hero()}p1> /character equip colt\ngm> /npc add name:Thug\n"
CHASE = (
    "gm> /drive chase quarry:sedan pursuer:speedster gap:100yd quarry_crew:Thug pursuer_crew:Dan"
    " quarry_speed:40 pursuer_speed:40\n"
)
FIGHT = "gm> /fight start distance:5yd surprise:none\n"


async def gap(game):
    return int(re.search(r"Gap \*\*(\d+) ft", (await game.play("gm> /drive chase")).public)[1])


async def test_the_cars_go_as_far_whichever_runs_the_clock(game):
    await game.play(CAST + CHASE + "gm> click Straight")
    alone = await gap(game)
    assert alone < 300
    await game.play(CHASE + FIGHT + "p1> click Shoot\np1> select Dan at Thug\ndice 1 1 98\ngm> /fight next")
    assert await gap(game) == alone


async def test_a_step_runs_the_fight_and_a_shot_waits_for_the_draw(game):
    await game.play(CAST + CHASE + FIGHT + "p1> /drive shoot target:Thug")
    told = (await game.undoes("dice 1 1 98\ngm> click Straight")).public
    assert "Second 5:__ Dan" in told
    feet = re.search(r"Gap \*\*(\d+) ft", told)[1]
    assert re.search(rf"range ({feet} ft|{int(feet) // 3} yd) -\d+, moving -30, target moving -10", told)


async def test_a_blast_cuts_a_step_short_and_the_corner_still_comes(game):
    await game.play(CAST + CHASE + "dice 1 1\np1> /tnt light fuse:3")
    told = (await game.play("dice 1\ngm> click Corner")).public
    assert "The blast hits **Dan**" in told
    assert "Thug**" not in told
    assert re.search(r"2 s in · corner in \d s", told)
    assert "gets through" in (await game.play("gm> click Corner")).public


async def test_riders_are_left_where_their_cars_were(game):
    await game.play(CAST + FIGHT + CHASE + "gm> click End chase")
    assert "range 100 yd" in (await game.play("p1> /fight declare fire at thug\ndice 1 1 98\ngm> /fight next")).public


async def test_a_chase_and_a_map_give_way_to_each_other(game):
    await game.play(CAST + "gm> /map set name:warehouse")
    assert "the map is put away" in (await game.undoes(CHASE)).gm
    assert "The chase **ends**" in (await game.play(CHASE + "gm> /map set name:warehouse")).public


def test_a_chase_saved_by_the_first_release_keeps_its_gap():
    saved = {"id": 4, "quarry": {"make": "Sedan"}, "pursuer": {"make": "Sedan"}, "gap": 180}
    _, upgraded = Upgrader(edits_since(1)).named("entity", "chase", saved)
    assert RunningChase.from_stored(json.dumps(upgraded)).gap == 180


async def test_the_gms_range_between_riders_is_the_gap(game):
    await game.play(CAST + CHASE + FIGHT + "gm> /fight set range:10yd")
    assert await gap(game) == 30
