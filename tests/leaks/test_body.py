"""Powers, wounds and hazards keep the GM's secrets."""

import pytest

from tests.patients import hurt, party, setting, skip
from tests.play import assert_no_leak

LOOK = "p1> /character sheet\np2> /character sheet who:Dan\np1> /power status\np2> /character sheet who:Thug 1\n"
FOCUS = "gm> /power focus who:Dan item:an opal\n"


async def test_a_false_answer_looks_like_a_true_one():
    script = party(power="Foresight") + "p1> /power foresight question:Is he lying?\n{secret}\n" + LOOK
    await assert_no_leak(script, "dice 50\ngm> click Yes", "dice 5\ngm> click No")


async def test_whether_esp_worked_or_strayed():
    await assert_no_leak(party(power="ESP") + "dice {secret}\np1> /power esp target:Thug 1\n" + LOOK, "5", "50", "99")


@pytest.mark.parametrize(("power", "command"), [("Hypnotism", "hypnotism"), ("ESP", "esp"), ("Command", "command")])
async def test_a_victims_willpower(power, command):
    script = party(power=power) + FOCUS + "gm> /game settings mind_powers:contested\n"
    await assert_no_leak(
        script + setting("willpower", "{secret}", "Thug 1") + f"p1> /power {command} target:Thug 1\n", "10", "150"
    )


async def test_a_hidden_npc_in_the_crowd():
    script = party(power="Fear") + FOCUS + "gm> /npc add name:{secret} hidden:true\n"
    await assert_no_leak(script + "gm> /power fear who:Dan targets:foes\ngm> click Reveal", "Tsien", "Magnus")


async def test_poison_before_it_strikes():
    script = party() + "{secret}\n" + skip("59 min") + LOOK
    await assert_no_leak(script, "", "gm> /hazard poison target:Dan onset:1h", "gm> /hazard poison Thug 1 onset:2h")


async def test_a_hallucinogen_from_start_to_end():
    script = party() + "dice {secret}\ngm> /hazard drug target:Dan kind:hallucinogen\n" + LOOK + skip("2 hours") + LOOK
    await assert_no_leak(script, "1", "99 1", "99 6")


async def test_how_long_a_knockout_drug_lasts():
    script = party() + "dice 99 {secret}\ngm> /hazard drug target:Dan kind:knockout\n" + skip("1 hour") + LOOK
    await assert_no_leak(script, "1 1", "4 4")


async def test_an_npcs_wounds_as_time_passes():
    script = party() + setting("hit_points", "{secret}", "Thug 1") + hurt(4, who="Thug 1") + skip("3 hours")
    await assert_no_leak(script + "p2> /heal treat target:Thug 1\n" + skip("4 days", "rest") + LOOK, "10", "20")


async def test_whether_a_fallen_npc_lives():
    script = party() + setting("unconscious_minutes", 600, "Thug 1") + setting("dead", "{secret}", "Thug 1")
    script += "p2> /heal treat target:Thug 1\ngm> /hazard poison target:Thug 1 onset:1s\n" + skip("1 hour") + LOOK
    await assert_no_leak(script, "yes", "no")


async def test_invisibility_and_its_drain_reach_only_its_user(game):
    await game.play(party(power="Invisibility"))
    replies = await game.play("p1> /power invisibility\n" + skip("3 min") + "p1> /power end")
    assert replies.seen_by("p2") == "Time passes: **3 min**."
    assert "loses 2 to Invisibility" in replies.seen_by("p1")
