"""What an attack, its odds and its reward could give away."""

import pytest

from tests.play import assert_no_leak, hero

PARTY = f"gm> /gm claim\n{hero(power='Invisibility')}p1> /character equip colt\n"
START = "gm> /fight start distance:5 surprise:none drawn:both\n"


async def test_an_animals_defence():
    script = f"""{PARTY}gm> /npc animal name:Panther defence:{{secret}}
        p1> /aim target:Panther shots:2
        dice 90 91
        p1> /shoot target:Panther shots:2
        dice 95
        p1> /strike target:Panther
        dice 95
        p1> /throw target:Panther
        {START}
        p1> /shoot modifier:-50
        dice 1 1 90
        gm> /fight next
        p1> /log export
    """
    await assert_no_leak(script, "0", "10", "35")


async def test_a_hopeless_shot_says_nothing_of_luck():
    script = f"{PARTY}gm> /npc add name:Thug\ngm> /luck set Dan value:{{secret}}\n{START}"
    await assert_no_leak(script + "p1> /shoot modifier:-60\np1> /shoot modifier:-70", "good", "bad")


@pytest.mark.parametrize("attack", ["/shoot accuracy", "/strike melee", "/throw accuracy"])
async def test_a_score_that_the_gm_types(attack):
    await assert_no_leak(f"{PARTY}dice 90\ngm> {attack}:{{secret}} target:Dan\np1> /log export", "30", "70")


async def test_an_npcs_improvised_action():
    script = f"{PARTY}gm> /npc add name:Thug\n{START}gm> /fight declare who:Thug actions:{{secret}} 2s\n"
    await assert_no_leak(script + "gm> /fight next\np1> /fight timeline", "palm the key", "press the alarm")


async def test_an_award_does_not_tell_hit_points():
    script = f"{PARTY}gm> /xp criminal name:Thug {{secret}}\ngm> click Award"
    await assert_no_leak(script, "hit_points:8\ngm> select Mission 3", "hit_points:12\ngm> select Mission 1")


async def test_a_fallen_prisoner_may_be_alive_or_dead():
    script = f"""{PARTY}gm> /npc add name:Thug weapon:colt
        {START}
        gm> /gm set who:Thug {{secret}}
        gm> /fight end
        p1> /npc list
        p1> /character sheet who:Thug
        {START}
    """
    await assert_no_leak(script, "field:dead value:yes", "field:unconscious_minutes value:60")


@pytest.mark.parametrize("scene", ["", START], ids=["calm", "in a fight"])
async def test_an_invisible_heros_attacks_reach_only_their_player(game, scene):
    await game.play(
        f"{PARTY}gm> /npc add name:Thug hit_points:99\ngm> /gm set who:Dan field:invisible value:yes\n{scene}"
    )
    run = "gm> /time pass amount:9s\n" * bool(scene)
    replies = await game.play(f"dice {'1 1' * bool(scene)} 10 50 1 1\np1> /shoot target:Thug\n{run}p1> /reload\n{run}")
    assert "Someone unseen **hits** Thug" in replies.public
    for secret in ("Colt", "Accuracy"):
        assert secret not in replies.public
        assert secret in replies.seen_by("p1")
