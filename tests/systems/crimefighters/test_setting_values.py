"""`/gm set` changes the one thing named, with the consequences that the rules give it."""

import json

import pytest

from tests.play import hero

PARTY = "gm> /gm claim\n" + hero(accuracy_left=20, accuracy_right=70, hit_points=15)


def setting(*changes, who="Dan"):
    return "".join(f"gm> /gm set who:{who} field:{field} value:{value}\n" for field, value in changes)


def stored(game, place=0):
    return json.loads(game.rows("SELECT data FROM entity WHERE kind = 'character' ORDER BY id")[place][0])


async def sheet(game):
    return (await game.play("p1> /character sheet")).seen_by("p1")


async def test_a_change_and_its_opposite_leave_a_hero_as_they_were(game):
    await game.play(PARTY + setting(("euphoric", "yes"), ("euphoric_minutes", 3), ("right_arm_wounded", "yes")))
    before = stored(game)
    for field in ("accuracy", "hp", "max hp", "melee", "strike_die", "willpower", "wp left"):
        await game.play(setting((field, "-2")))
        assert stored(game) != before, field
        if field == "hp":
            # Healing the last lethal wound closes the limbs too.
            await game.play(setting(("hp", "+2"), ("right_arm_wounded", "yes")))
        else:
            await game.play(setting((field, "+2")))
        assert stored(game) == before, field
    await game.play(setting(("euphoric", "yes")))
    assert stored(game) == before


async def test_an_npc_has_one_accuracy_for_both_hands(game):
    await game.play(PARTY + "gm> /npc add name:Thug accuracy:40\n" + setting(("accuracy", 60), who="Thug"))
    assert (stored(game, 1)["accuracy_left"], stored(game, 1)["accuracy_right"]) == (60, 60)


async def test_hp_is_what_is_left_hurt_or_not(game):
    await game.play(PARTY + setting(("hp", "-3")))
    assert "HP **12/15**" in await sheet(game)
    await game.play(setting(("hp", "-3")))
    assert "HP **9/15**" in await sheet(game)
    assert "`max_hp`" in await game.refused(setting(("hp", 20)))
    await game.play(setting(("max_hp", 20)))
    assert "HP **14/20**" in await sheet(game)


@pytest.mark.parametrize(
    ("changes", "state"),
    [
        ([("hp", 0)], "**unconscious**"),
        ([("hp", 0), ("hp", 1)], ""),
        ([("wounds", 16)], "**dead**"),
        ([("wounds", 16), ("hp", 5)], ""),
        ([("wounds", 16), ("hp", 0)], "**unconscious**"),
        ([("wounds", 16), ("dead", "no")], "**unconscious**"),
        ([("dead", "yes"), ("max hp", 20)], "**dead**"),
        ([("unconscious_minutes", 9), ("hp", "-1")], "**unconscious**"),
    ],
)
async def test_figures_bring_and_take_away_only_what_they_cause(game, changes, state):
    await game.play(PARTY + "gm> /game settings death:below-zero\n" + setting(*changes))
    shown = await sheet(game)
    assert [each for each in ("**dead**", "**unconscious**") if each in shown] == [state] * bool(state)


async def test_whoever_is_put_down_or_loses_the_power_is_seen_again(game):
    await game.play(PARTY)
    for change in (("incapacitated", "yes"), ("power", "Fear")):
        await game.play(setting(("incapacitated", "no"), ("power", "Invisibility"), ("invisible", "yes"), change))
        assert not stored(game)["effects"]["invisible"]


async def test_an_avenger_keeps_one_police_contact(game):
    await game.play("gm> /gm claim\ndice 1 1 14 1 1 1 1 1 1 1\n" + hero(type="defender"))
    before = [contact["career"] for contact in stored(game)["contacts"]]
    asked = await game.play("p1> /xp type type:avenger")
    first, second = (label.removeprefix("Keep ") for label in asked.buttons)
    assert stored(game)["type"] == "defender"
    assert f"loses **{first}**" in (await game.play(f"p1> click Keep {second}")).public
    assert [contact["career"] for contact in stored(game)["contacts"]] == [each for each in before if each != first]
    assert f"loses **{second}**" in (await game.play("gm> /undo\n" + setting(("type", "avenger")))).gm
