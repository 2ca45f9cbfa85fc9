"""A scene's buttons in the order of play, and timers that play overtakes."""

import pytest

from tests.cases import ENVELOPE, PARTY, TEMPLATE, start_line

SEDAN = ENVELOPE + "gm> /case scene name:The square\ngm> click Start: The sedan\n"
ROARS = "An engine roars"


async def test_the_square_is_in_play_order(game):
    await game.play(ENVELOPE)
    assert (await game.play("gm> /case scene name:The square")).buttons[:8] == [
        "Read aloud",
        "Enter: Ripton",
        "Start: The sedan rolls",
        "Enter: Sedan crew",
        "Roll: Ripton and the car",
        "Harm: Run down",
        "Fight: The shoot-out",
        "Chase: After the sedan",
    ]


@pytest.mark.parametrize(
    ("order", "buttons"),
    [
        ("", ["Enter: Watchman", "Roll: He hears them", "Open: Warehouse door"]),
        ('order = ["warehouse DOOR", "Watchman"]', ["Open: Warehouse door", "Enter: Watchman", "Roll: He hears them"]),
    ],
)
async def test_what_order_leaves_out_follows(game, tmp_path, order, buttons):
    await game.play(PARTY + start_line(tmp_path, TEMPLATE.replace("[[scene]]", f"[[scene]]\n{order}")))
    assert (await game.play("gm> /case scene")).buttons[1:4] == buttons


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("order", TEMPLATE.replace("[[scene]]", '[[scene]]\norder = "Rats"')),
        ("until", TEMPLATE + '[[scene.event]]\nname = "Dawn"\nseconds = 5\nuntil = "Rats"'),
    ],
    ids=["order", "until"],
)
async def test_a_name_that_is_not_in_the_scene_is_refused(game, tmp_path, field, text):
    await game.play(PARTY)
    refusal = await game.refused(start_line(tmp_path, text))
    assert f"{field}**" in refusal
    assert "no “Rats”" in refusal


@pytest.mark.parametrize("button", ["Fight: The shoot", "Chase: After the sedan"])
async def test_what_a_timer_leads_to_stops_it(game, button):
    await game.play(SEDAN)
    replies = await game.undoes(f"gm> click {button}")
    assert "Timer stopped: The sedan rolls" in replies.gm
    assert "Timer" not in replies.public
    assert "The sedan rolls" not in (await game.play(f"gm> click {button}\ngm> /gm screen"))[-1].text


async def test_the_sedan_does_not_arrive_in_its_own_shoot_out(game):
    await game.play(SEDAN + "gm> click Roll: Ripton")
    assert ROARS in (await game.undoes("gm> /time pass 15s")).public
    replies = await game.play("gm> click Fight: The shoot\ngm> click They wait\ngm> /time pass 15s")
    assert "Second 15" in replies.public
    assert ROARS not in replies.public


async def test_other_timers_run_on_through_a_fight(game):
    await game.play(ENVELOPE + "gm> /case scene name:Betting room\ngm> click Start: The buzzer")
    assert "wall swings open" in (await game.play("gm> click Fight: The doorman\ngm> /time pass 30s")).public
