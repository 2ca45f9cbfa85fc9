"""Lit TNT, and the blast that the clock waits for."""

import pytest

from tests.fights import timed
from tests.play import hero

CAST = f"gm> /gm claim\n{hero()}{hero('p2', 'Vera')}gm> /npc add name:Carla\n"
FIGHT = f"{CAST}gm> /fight start distance:10yd surprise:none\n"
# No initiative either way, and the fuse is a second short.
LIT = "p1> /fight declare light tnt {}s{}\ndice 1 1 1 1\ngm> {}\n"


def menus(replies):
    return [list(menu) for seen in replies for menu in seen.menus]


async def test_nothing_moves_the_clock_or_ends_the_fight_until_a_blast_is_settled(game):
    """It was thrown before there was any ground, so nobody knows where it lies."""
    thrown = "dice 1 1\np1> /tnt light fuse:4\np1> /tnt throw target:the car sure:true\n"
    replies = await game.play(f"{CAST}{thrown}gm> /fight start distance:10yd surprise:none\ngm> /time pass 20s")
    assert timed(replies).splitlines()[-1].startswith("3s · **BOOM!**")
    for line in ("/fight next", "/fight end", "/time pass 5s", "/tnt blast"):
        assert "Who is caught by the blast beside the car?" in await game.refused(f"gm> {line}")
    assert "The blast hits **Dan**" in (await game.undoes("gm> select Dan")).public
    assert "Second" in (await game.play("gm> click Nobody is near\ngm> /fight next")).public


async def test_outside_a_fight_a_skip_ends_at_the_blast_and_the_next_waits(game):
    replies = await game.play(f"{CAST}dice 1 1\np1> /tnt light fuse:6\ngm> /time pass 1 hour")
    assert "Time passes: **5 s**" in replies.public
    assert "who is caught by the blast in Dan's hand" in await game.refused("gm> /time pass 1s")


async def test_a_settled_blast_is_named_and_once_time_has_passed_it_takes_the_gms_word(game):
    boom = "dice 1 1\n{}> /tnt light fuse:6\ngm> /time pass 9s\n"
    await game.play(f"{CAST}{boom.format('p1')}gm> click Apply to Dan")
    assert "the blast in Dan's hand" in (await game.undoes("gm> /tnt blast outer:Vera")).gm
    await game.play("gm> /time pass 2s")
    assert "was settled 2 s ago" in await game.refused("gm> /tnt blast outer:Vera")
    await game.play(f"{boom.format('p2')}gm> click Nobody is near")
    assert "no blast waiting" in await game.refused("gm> /tnt blast inner:Carla")


async def test_a_blasts_menus_list_those_who_are_there(game):
    await game.play(f"{CAST}gm> /npc add name:Lurker count:25 hidden:true\ngm> /npc add name:Runner")
    await game.play("gm> /gm set who:Runner field:status value:fled")
    replies = await game.play("dice 10\np1> /throw weapon:nitro target:the door")
    assert menus(replies) == [["Dan", "Vera", "Carla"]]
    replies = await game.play("dice 10\ngm> /throw weapon:nitro target:Lurker 2 who:Dan")
    assert menus(replies)[0] == ["Lurker 2 (hidden)", "Dan", "Vera", "Carla"]


@pytest.mark.parametrize(("target", "place"), [("car", "car"), ("the car", "the car"), ("carla", "Carla")])
async def test_tnt_is_thrown_at_a_person_only_by_name(game, target, place):
    replies = await game.play(f"{CAST}p1> /tnt light fuse:20\np1> /tnt throw target:{target} sure:true")
    assert f"TNT beside {place}." in replies.public


async def test_with_lit_tnt_in_hand_the_throw_comes_first(game):
    await game.play(FIGHT + "p1> /character equip Colt .45")
    replies = await game.play(LIT.format(20, "", "/fight next"))
    assert next(seen.buttons for seen in replies if "Take cover" in seen.buttons)[0].startswith("Throw")
    assert "holding lit TNT" in await game.refused("p1> /fight declare again")
    assert "**Dan**: throw the TNT at Carla (1 s)\n" in (await game.play("p1> /fight declare attack")).public


async def test_tnt_that_a_fallen_hero_drops_can_be_picked_up_and_thrown(game):
    await game.play(FIGHT + LIT.format(30, "", "/fight next") + "gm> /gm set who:Dan field:hit_points_left value:0")
    far = await game.play("gm> /fight declare Carla grabs the tnt\ngm> /undo")
    assert "run to the TNT (3 s), pick up the TNT (1 s)" in far.gm
    replies = await game.play("p2> /fight declare pick it up and throw it at Carla\ndice 1 4\ngm> /fight next")
    assert "**Vera**: pick up the TNT (1 s), throw the TNT at Carla (1 s)" in replies.public
    assert "Vera throws 1 stick of TNT and **hits**: it lands 4 ft from Carla" in timed(replies)


async def test_outside_a_fight_too(game):
    await game.play(f"{CAST}p1> /tnt light fuse:30")
    assert "not holding anything lit" in await game.refused("p2> /tnt throw")
    await game.play("gm> /gm set who:Dan field:hit_points_left value:0")
    assert "Vera picks up 1 stick of TNT." in (await game.undoes("p2> /tnt throw target:the river")).public


async def test_a_fuse_that_is_out_is_told_of_in_its_time_or_at_the_gms_word(game):
    await game.play(f"{CAST}p1> /tnt light fuse:6\ngm> /tnt fuse 0")
    replies = await game.undoes("gm> /time pass 1 min")
    assert "**gone out**" in replies.public
    assert "BOOM" not in replies.public
    assert "**gone out**" in (await game.play("gm> click Tell them now")).public
