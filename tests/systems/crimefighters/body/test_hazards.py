import pytest

from pulpbot.systems.crimefighters.hazards.drugs import read_mixture
from pulpbot.systems.crimefighters.people.person import ATTRIBUTES
from pulpbot.words.units import HOUR, MINUTE
from tests.patients import hurt, party, sheet, skip


@pytest.mark.parametrize(
    ("kind", "faces", "effects"),
    [
        ("knockout", "64", {}),
        ("knockout", "65 1 4", {"drugged": 5 * HOUR}),
        ("euphoric", "64", {}),
        ("euphoric", "65 3", {"euphoric": 3 * HOUR}),
        ("hallucinogen", "72", {}),
        ("hallucinogen", "73 6", {"hallucinating": 6 * HOUR}),
        ("stimulant", "2", {"stimulated": 20 * MINUTE}),
        ("euphoric, hallucinogen", "65 1 72", {"euphoric": HOUR}),
    ],
)
async def test_drugs_are_resisted_or_run_their_course(game, kind, faces, effects):
    await game.play(party() + f"dice {faces}\ngm> /hazard drug target:Dan kind:{kind}")
    assert sheet(game).effects.left == effects
    await game.play(skip("6 hours"))
    assert sheet(game).effects.left == {}


@pytest.mark.parametrize("typed", ["Knock-out + euphoria", "knockout euphoric", "sleeping gas and EUPHORIC, ko"])
def test_mixtures_as_people_type_them(typed):
    assert read_mixture(typed) == ["knockout", "euphoric"]


async def test_euphoria_halves_five_attributes(game):
    await game.play(party())
    await game.undoes("dice 99\ngm> /hazard drug target:Dan kind:euphoric")
    await game.play("dice 99\ngm> /hazard drug target:Dan kind:euphoric")
    assert [sheet(game).score(name) for name in ATTRIBUTES] == [57, 30, 36, 15, 32, 35, 80]


async def test_only_a_medics_stimulant_wakes(game):
    await game.play(party() + "dice 99\ngm> /hazard drug target:Dan kind:knockout\n")
    await game.play("gm> /hazard drug target:Dan kind:stimulant")
    assert (sheet(game).down, sheet(game).willpower_left, sheet(game).wounds.bruises) == (True, 62, 1)
    assert "Dan comes round" in (await game.undoes("p2> /heal stimulant target:Dan")).public
    assert "only the GM" in await game.refused("p2> /heal stimulant target:Thug 1")


async def test_waking_someone_at_no_hit_points_does_not_kill_them(game):
    await game.play(party() + "gm> /game settings death:below-zero\n" + hurt(14, "hand-to-hand"))
    assert "Dan comes round" in (await game.play("p2> /heal stimulant target:Dan")).public


@pytest.mark.parametrize(("face", "told"), [(45, "Vera: HP **8/15** (7 lethal)"), (46, "**dead**")])
async def test_fifteen_hit_points_survive_poison_on_45(game, face, told):
    await game.play(party() + "gm> /hazard poison target:Vera onset:15s\n" + skip("14s"))
    assert (await game.undoes(f"dice {face}\n" + skip("1s"))).public.endswith(told)


async def test_an_antidote_in_time(game):
    await game.play(party())
    await game.undoes("gm> /hazard poison target:Dan onset:1h")
    assert "No poison" in await game.refused("gm> /hazard antidote target:Dan")
    await game.play("gm> /hazard poison target:Dan onset:1h")
    await game.undoes("gm> /hazard antidote target:Dan")
    await game.play("gm> /hazard antidote target:Dan\n" + skip("1 day"))
    assert sheet(game).looks == "unhurt"


@pytest.mark.parametrize(
    ("options", "faces", "lethal", "presence"),
    [
        ("strength:weak", "95 3", 3, 80),
        ("strength:strong", "96 12", 12, 68),
        ("striking_scars:true", "96 8 1", 8, 88),
        ("striking_scars:true", "96 8 2", 8, 72),
    ],
)
async def test_acid(game, options, faces, lethal, presence):
    await game.play(party() + f"dice {faces}\ngm> /hazard acid target:Dan {options}")
    assert (sheet(game).wounds.lethal, sheet(game).presence) == (lethal, presence)
    await game.undoes("gm> /hazard acid target:thugs")


@pytest.mark.parametrize(
    ("options", "chance"), [("tnt", 50), ("tnt packed:true", 5), ("nitro", 85), ("nitro packed:true", 40)]
)
async def test_a_jolt(game, options, chance):
    await game.play(party())
    assert "BOOM" not in (await game.play(f"dice {chance + 1}\ngm> /hazard jolt explosive:{options}")).public
    assert "BOOM" in (await game.undoes(f"dice {chance}\ngm> /hazard jolt explosive:{options}")).public


async def test_plain_damage(game):
    await game.play(party())
    assert "(7 hand-to-hand)" in (await game.undoes("dice 3 4\n" + hurt("2d6", "hand-to-hand"))).public
    for amount in ("-3", "1000", "lots"):
        assert "`" in await game.refused(hurt(amount))
    assert "Only the GM" in await game.refused("p1> /hazard damage target:Vera amount:3")
