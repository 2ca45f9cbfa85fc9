"""A charge lands somewhere, and its blast finds whoever is near."""

import re

import pytest

from tests.play import hero

CAST = f"gm> /gm claim\n{hero(hit_points=18)}gm> /npc add name:Thug count:3\n"
FIGHT = CAST + "gm> /fight start distance:10yd surprise:none\n"
# Thug 1 is next to M4, Thug 2 is 15 ft from it, and Thug 3 is 10 ft from it behind the office wall.
PLACES = {"Dan": "M10", "Thug 1": "M3", "Thug 2": "M7", "Thug 3": "O4"}
MAP = CAST + "gm> /map set name:warehouse\n" + "".join(f"gm> /map place who:{a} at:{b}\n" for a, b in PLACES.items())
PLANTED = MAP + "p1> /tnt light fuse:9\np1> /tnt throw target:M4 sure:true\n"
BOOM = "dice 4 2\ngm> click Wait for the blast\n"


def hits(replies):
    return dict(re.findall(r"The blast hits \*\*(.+?)\*\*, (.+?):", replies.public))


async def health(game, who):
    return re.search(r"HP \W*(\d+)", (await game.play(f"gm> /character sheet who:{who}")).gm)[1]


async def test_a_blast_goes_by_ring_and_a_wall_or_shut_door_stops_it(game):
    await game.play(PLANTED)
    assert hits(await game.undoes(BOOM)) == {"Thug 1": "within 5 ft", "Thug 2": "5 to 15 ft"}
    await game.play("gm> /undo\np1> /tnt throw target:M5 sure:true\ngm> /map place who:Thug 3 at:O5")
    assert "caught Thug 1 and Thug 2." in (await game.undoes(BOOM)).gm
    await game.play("gm> /map door at:N5 state:open")
    assert "caught Thug 1, Thug 2 and Thug 3" in (await game.play(BOOM)).gm


async def test_amending_hurts_nobody_twice(game):
    await game.play(PLANTED + BOOM)
    assert "already hit Thug 1" in (await game.play("gm> /tnt blast inner:Thug 1")).gm
    assert await health(game, "Thug 1") == "6"
    await game.play("dice 1\ngm> /tnt blast outer:Thug 1")
    assert await health(game, "Thug 1") == "9"


async def test_someone_spared_keeps_his_other_wounds_and_comes_back_to_life(game):
    await game.play(PLANTED + "dice 8 2\ngm> click Wait for the blast\ngm> /hazard damage target:Thug 1 amount:3")
    replies = await game.play("gm> click Amend\ngm> select Spare Thug 1")
    assert "Thug 1: HP 7/10 (3 lethal) · bleeding" in replies.gm.replace("*", "")


@pytest.mark.parametrize(
    ("dice", "lands"),
    [("1 10 1", "at M2, 10 ft from M4"), ("99 1 5", "at M6, 10 ft"), ("99 6 1", "at M2, stopped short")],
)
async def test_a_throw_scatters_and_stops_at_a_wall(game, dice, lands):
    replies = await game.play(f"{MAP}p1> /tnt light fuse:9\ndice {dice}\np1> /tnt throw target:m4")
    assert f"it lands {lands}" in replies.public


async def test_picking_up_takes_reach(game):
    await game.play(PLANTED)
    assert "out of Dan's reach" in await game.refused("p1> /tnt throw target:the crates")
    assert "Dan picks up" in (await game.play("p1> /map place at:M5\np1> /tnt throw target:the crates")).public


async def test_in_a_fight_it_is_settled_in_its_second_and_the_clock_goes_on(game):
    await game.play(FIGHT + "p1> /fight declare light tnt 3s, wait 20s")
    replies = await game.play("dice 1 1 1 1 7\ngm> /time pass 20s")
    assert hits(replies) == {"Dan": "within 5 ft"}
    assert "Who is caught" not in replies.gm
    assert "11/18" in (await game.play("gm> /fight next\ngm> /fight end")).public


async def test_a_blast_that_drops_the_last_foes_offers_the_end(game):
    await game.play(FIGHT + "p1> /throw weapon:nitro ounces:20 target:Thug 1 modifier:100")
    replies = await game.play("dice 1 1 1\ngm> /fight next")
    assert set(hits(replies)) == {"Thug 1", "Thug 2", "Thug 3"}
    assert "End fight" in replies.buttons
    assert "Dan" in (await game.play("gm> click End fight\ngm> /xp award")).gm


async def test_a_charge_stays_where_it_fell_when_its_target_runs(game):
    await game.play(FIGHT + "p1> /fight declare light tnt 20s, throw it at thug 1\ndice 1 1 1 1 1 1 1\ngm> /fight next")
    await game.play("gm> /fight declare thug 1 runs 5s back")
    assert set(hits(await game.play("gm> /time pass 30s"))) == {"Thug 2", "Thug 3"}


async def test_tnt_thrown_away_is_clear_of_everyone(game):
    await game.play(FIGHT + "p1> /fight declare light tnt 20s, throw it away")
    assert "It catches nobody in sight" in (await game.play("gm> /time pass 30s")).public


async def test_with_no_ground_no_wait_runs_past_an_earlier_blast(game):
    await game.play(CAST + "dice 1 1\np1> /tnt light fuse:6\ndice 1 1\np1> /tnt light fuse:30")
    assert "Time passes: **5 s**" in (await game.play("gm> click Wait for the blast")).public
    assert "The clock waits" in await game.refused("gm> click Wait for the blast")


async def test_a_jolt_catches_its_carrier_unasked(game):
    replies = await game.play(CAST + "dice 1\ngm> /hazard jolt explosive:tnt carrier:Dan")
    assert hits(replies) == {"Dan": "within 5 ft"}
