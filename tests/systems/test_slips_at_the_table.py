"""Words that could mean two things, and state that must bind."""

import pytest

from tests.investigators import KEEPER, investigator
from tests.play import hero

CAST = KEEPER + investigator() + investigator("p2", "Ada") + "gm> /coc npc name:Cultist count:2\n"


@pytest.mark.parametrize("sheet", [hero(name="Gem", hit_points=12), investigator()])
async def test_the_maximum_is_called_max_hp(game, sheet):
    await game.play(KEEPER + sheet)
    assert "`max_hp` 12 → **9**" in (await game.undoes("gm> /gm set who:Gem field:hit_points value:9")).gm
    assert "`max_hp` 12 → **9**" in (await game.undoes("gm> /gm set who:Gem field:max hp value:-3")).gm
    assert "Which hit points" in await game.refused("gm> /gm set who:Gem field:hit points value:-3")


async def test_a_monsters_new_skill_is_pointed_to(game):
    await game.play(CAST)
    assert "/coc skills" in await game.refused("gm> /gm set who:Cultist 1 field:Claw value:40")
    await game.play("gm> /coc skills who:Cultist 1 skills:Claw 40")
    assert "40 → **45**" in (await game.play("gm> /gm set who:Cultist 1 field:Claw value:+5")).gm


async def test_an_obstacle_keeps_its_last_inches(game):
    for height, feet in [("7'11\"", 8), ("180cm", 6), ("5 ft 6", 6), ("five foot six", 6), ("7ft", 7)]:
        told = (await game.play(f"p1> /move leap physical_power:50 agility:50 height:{height}")).public
        assert f"** {feet} ft, " in told


async def test_unconscious_takes_yes_and_no(game):
    await game.play(KEEPER + hero() + "gm> /gm set who:Dan field:unconscious value:10")
    assert "10 → **0**" in (await game.play("gm> /gm set who:Dan field:unconscious value:No")).gm
    assert "how many minutes" in await game.refused("gm> /gm set who:Dan field:unconscious value:yes")


async def test_a_group_is_not_shot_at_on_a_guess(game):
    await game.play(CAST + "p1> /busters gun .38 revolver")
    for command in ("busters shoot target:everyone", "busters declare target:all"):
        assert "take in Ada" in await game.refused(f"p1> /{command}")
    assert "Name which" in await game.refused("p1> /busters shoot target:foes")
    assert "at Cultist 2" in (await game.play("p1> /busters shoot target:foes shots:2")).public


async def test_short_waits_add_up_for_the_dying(game):
    dying = "gm> /coc hurt who:Ada damage:13\ngm> /time pass 10s\n"
    assert "**dead**" not in (await game.play(CAST + dying + "gm> /coc heal who:Ada amount:13\n" + dying)).public
    assert "**dead**" in (await game.play("gm> /time pass 2s")).public


@pytest.mark.parametrize(("limb", "barred", "free"), [("leg", "Kick", "Climb"), ("arm", "Climb", "kick 40")])
async def test_a_skill_takes_the_limb_that_is_used(game, limb, barred, free):
    wounds = "".join(f"gm> /gm set who:Gem field:{side} {limb} wounds value:9\n" for side in ("left", "right"))
    await game.play(CAST + wounds)
    assert f"neither {limb}" in await game.refused(f"p1> /coc check skill:{barred}")
    assert "check: **" in (await game.play(f"p1> /coc check skill:{free}")).public


async def test_a_new_rider_is_neither_a_secret_name_nor_a_group(game):
    await game.play(KEEPER + "gm> /coc npc name:Stranger true_name:Nyarlathotep hidden:true\ngm> /train scene speed:30")
    await game.play("gm> /coc npc name:Butler true_name:The Scorpion\ngm> /coc npc name:Agent X hidden:true")
    for who in ("Nyarlathotpe", "Nyarl", "Strangr", "Scorpoin", "Agnet X"):
        assert "someone new" in await game.refused(f"gm> /train roof who:{who} bonus:20")
    for who in ("both", "them", "passengers", "Guards", "the crew"):
        assert "person" in await game.refused(f"gm> /train roof who:{who} bonus:20")
    assert "Bandit" in (await game.play("gm> /train roof who:Bandit bonus:20")).public
