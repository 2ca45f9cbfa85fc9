"""Whom a command means, and what their state lets them do."""

import re

import pytest

from tests.investigators import KEEPER, investigator

PRONE = "dice 12\np1> /train roof bonus:0\n"
BLOW = "p1> /train attack kind:melee bonus:0 defense:14"


@pytest.fixture
async def train(game):
    cast = investigator() + investigator("p2", "Ada Lane") + "gm> /train rider who:Bandit 1, Bandit 2 place:roof\n"
    await game.play(KEEPER + cast + "gm> /train scene speed:30")
    return game


async def test_groups_and_lists(train):
    for who, rolled in [
        ("players", ["Gem", "Ada Lane"]),
        ("Gem, Ada", ["Gem", "Ada Lane"]),
        ("gem and GEM", ["Gem"]),
        ("the bandits", ["Bandit 1", "Bandit 2"]),
        ("everyone", ["Gem", "Ada Lane", "Bandit 1", "Bandit 2"]),
        ("Bandit 3", ["Bandit 3"]),
    ]:
        told = (await train.play(f"gm> /train roof who:{who} bonus:30")).public
        assert re.findall(r"(.+) \*\*moves", told) == rolled


async def test_a_group_leaves_out_whoever_is_not_there(train):
    await train.play("gm> /coc npc name:Clerk\ngm> /train rider who:Bandit 3 place:roof secret:true")
    await train.play("gm> /train rider who:Bandit 2, Ada place:off")
    told = (await train.play("gm> /train roof who:everyone, bandits bonus:30")).public
    assert re.findall(r"(.+) \*\*moves", told) == ["Gem", "Bandit 1"]


async def test_a_groups_bonus_is_no_players_own(train):
    await train.play("p1> /train rider balance:7\ngm> /train roof who:players bonus:30")
    assert "Balance +7" in (await train.play("p1> /train rider")).seen_by("p1")


async def test_what_may_be_someone_known_makes_nobody_new(train):
    await train.play("gm> /coc npc name:Stranger true_name:Fu Manchu hidden:true")
    for who in ("Bandit", "Gem Ada", "the party", "everyone on the roof", "Manchu", "Dr. Fu Manchu", "a Stranger"):
        await train.refused(f"gm> /train roof who:{who}")
    for who in ("Gemm", "2 guards", "Bandit 1-3"):
        await train.refused(f"gm> /train roof who:{who}")
    assert "job for one" in await train.refused("gm> /train drive who:players")


async def test_an_npcs_die_stays_in_the_inbox(train):
    await train.play("dice 15\ngm> /train roof who:Bandit 1 bonus:2")
    assert "d20 (15), bonus +2" in (await train.play("gm> /gm inbox")).gm


@pytest.mark.parametrize("since", ["", "dice 20\np1> /train roof move:hold\n", "dice 20\np1> /train roof move:jolt\n"])
async def test_a_blow_from_prone_is_at_minus_four(train, since):
    assert "**misses**" in (await train.play(f"{PRONE}{since}dice 15 17\n{BLOW}")).public
    assert "**hits**" in (await train.play(f"dice 20\np1> click Stand up\ndice 15 14\n{BLOW}")).public


async def test_prone_inside_a_car(train):
    assert "prone -4" in (await train.play(f"dice 2\np1> /train inside\n{BLOW}")).public
    assert "prone" not in (await train.play(f"p1> click Stand up\n{BLOW}")).public


async def test_someone_falling_does_nothing_else(train):
    await train.play("dice 1\np1> /train roof")
    for command in ("attack", "uncouple", "signal", "drive", "concentrate"):
        assert "must roll “Reflex save” first" in await train.refused(f"p1> /train {command}")


async def test_someone_who_is_down_only_falls(train):
    await train.play(PRONE + "gm> /coc hurt who:Gem damage:11")
    assert "Gem is down" in await train.refused("p1> click Stand up")
    assert "Gem" not in (await train.play("gm> /train roof who:players bonus:30\ngm> /train scene speed:10")).public
    assert "takes **12** damage." in (await train.play("dice 6 6\ngm> /train fall who:Gem bonus:30")).public


async def test_damage_is_kept_for_the_scene(train):
    await train.play("dice 3 3 3 3\ngm> /train fall who:Bandit 1 save:false\n" * 2)
    for view in ("/gm screen", "/train rider who:Bandit 1"):
        assert "**18** damage taken" in (await train.play(f"gm> {view}")).gm
    assert "Bandit 1 **18**" in (await train.play("gm> /train scene end:true")).gm
    assert "damage" not in (await train.play("gm> /gm screen")).gm
