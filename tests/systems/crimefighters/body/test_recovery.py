import random

import pytest

from pulpbot.core.state import Game, Header
from pulpbot.core.turn import Caller, Turn
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.units import DAY, HOUR, MINUTE
from pulpbot.world.clock import advance
from tests.patients import hurt, party, setting, sheet, skip
from tests.play import SCRIPTS

TREAT = "p2> /heal treat target:Dan\n"


@pytest.mark.parametrize(
    ("amount", "activity", "lethal", "bruises", "willpower"),
    [
        ("3 hours", "normal", 4, 5, 30),
        ("59 min", "rest", 4, 5, 30),
        ("3 hours", "rest", 4, 2, 33),
        ("3 hours", "sleep", 4, 2, 60),
        ("47 hours", "rest", 4, 0, 72),
        ("2 days", "rest", 3, 0, 72),
        ("3 hours", "exertion", 7, 5, 30),
        ("10 years", "rest", 0, 0, 72),
    ],
)
async def test_rates(game, amount, activity, lethal, bruises, willpower):
    await game.play(party() + hurt(4) + hurt(5, "hand-to-hand") + TREAT + setting("willpower_left", 30))
    await game.play(skip(amount, activity))
    dan = sheet(game)
    assert (dan.wounds.lethal, dan.wounds.bruises, dan.willpower_left) == (lethal, bruises, willpower)


async def test_untreated_wounds_bleed_even_at_rest_and_exertion_adds_to_it(game):
    await game.play(party() + hurt(2))
    assert "**Dan** bleeds 3. HP **9/14**" in (await game.undoes(skip("3 hours", "rest"))).public
    assert "bleeds 3 and loses 3 to exertion. HP **6/14**" in (await game.play(skip("3 hours", "exertion"))).public


async def test_the_gm_is_warned_of_a_death_and_may_go_ahead(game):
    await game.play(party() + hurt(11) + skip("30 min"))
    assert "**Dan** would bleed to death after 2 h 30 min" in await game.refused(skip("1 day"))
    assert "**dies**" in (await game.undoes("gm> click Do it anyway")).public
    assert "bleeds 2" in (await game.play(skip("2h 29m 59s"))).public


async def test_the_warning_counts_poison_that_strikes_on_the_way(game):
    await game.play(party() + hurt(2) + "gm> /hazard poison target:Dan onset:1 min")
    assert "after 6 h" in await game.refused("dice 1\n" + skip("7 hours"))


async def test_a_knockout_ends_on_the_second_and_a_quiet_second_says_nothing(game):
    await game.play(party() + "dice 1 2 3 4 5\n" + hurt(14, "hand-to-hand"))
    assert (await game.play(skip("899s"))).public == "Time passes: **14 min 59 s**."
    assert "**Dan** comes round" in (await game.play(skip("1s"))).public


async def test_a_limb_is_sound_when_the_last_lethal_wound_heals(game):
    await game.play(party() + hurt(2) + setting("left_leg_wounded", "yes") + TREAT + skip("2 days", "rest"))
    assert sheet(game).wounds.limbs == ["left leg"]
    await game.play(skip("2 days", "rest"))
    assert sheet(game).wounds.limbs == []


class Threes:
    def roll(self, sides):
        return 3


def _after(character, spans, activity):
    turn = Turn(Game(1, Header(), {}), Caller(1), Threes(), Threes())
    character = turn.game.add(character.model_copy(deep=True))
    for span in spans:
        advance(turn, span, activity)
    return character


@pytest.mark.parametrize("activity", ["normal", "rest", "sleep", "exertion"])
def test_many_short_skips_are_one_long_one(activity):
    rng = random.Random(activity)
    for _ in range(100):
        patient = Character(name="Dan", owner=1, hit_points=20, willpower_spent=rng.randrange(50))
        patient.wounds.take(rng.randrange(10), lethal=True, bleeds=rng.random() < 0.5)
        patient.wounds.take(rng.randrange(10), lethal=False)
        patient.wounds.out_for = rng.choice([0, 1000])
        patient.effects.invisible = rng.random() < 0.3
        patient.effects.start(rng.choice(["drugged", "euphoric", "hospitalized"]), rng.randrange(1, DAY))
        longest = rng.choice([MINUTE, HOUR, DAY])
        spans = [rng.randrange(1, longest) for _ in range(12)]
        assert _after(patient, spans, activity) == _after(patient, [sum(spans)], activity) != patient


async def test_treatment_needs_a_medic_and_something_to_treat(game):
    await game.play(party())
    assert "neither bleeding" in await game.refused(TREAT)
    await game.play(hurt(7) + setting("incapacitated", "yes"))
    assert "lacks the Medical skill" in await game.refused("gm> /heal treat target:Dan who:Thug 1")
    assert "back on their feet" in (await game.undoes(TREAT)).public
    await game.play(hurt(7))
    assert "is dead" in await game.refused(TREAT)


async def test_a_doctor_charges_and_stops_the_bleeding(game):
    await game.play(party() + hurt(3) + setting("money", 30))
    assert "costs $50" in await game.refused("gm> /heal doctor who:Dan fee:50")
    await game.undoes("gm> /heal doctor who:Dan")
    await game.play("gm> /heal doctor who:Dan fee:25\n" + skip("1 day"))
    assert (sheet(game).money, sheet(game).wounds.lethal) == (5, 3)


async def test_a_patient_in_hospital_rests_while_others_work(game):
    await game.play(party() + hurt(3) + setting("money", 200))
    admitted = await game.undoes("gm> /heal hospital who:Dan")
    assert "**6 days**.\n-# Fee **$120**, at $20 a day · Dan has $80" in admitted.public
    await game.play("gm> /heal hospital who:Dan days:4\n")
    await game.undoes("gm> /heal discharge who:Dan")
    assert "heals 2 lethal and leaves hospital" in (await game.play(skip("4 days", "exertion"))).public
    assert "not in hospital" in await game.refused("gm> /heal discharge who:Dan")
    assert "unhurt" in await game.refused("gm> /heal hospital who:Vera")


async def test_the_tour(game):
    replies = await game.play((SCRIPTS / "powers_and_wounds.txt").read_text())
    assert "leaves hospital. HP **14/14**" in replies.public
