"""Orders on a map, from the words or the menu to where people end up."""

import random

import pytest

from pulpbot.core.turn import Caller, Turn
from pulpbot.dice.source import FairDice
from pulpbot.systems.crimefighters.fight.actions import ChooseMove
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.world.ground.plans import shipped_maps
from tests.maps import write_vtt
from tests.play import _menus
from tests.systems.crimefighters.fight.test_wordings import DAN, state_of
from tests.systems.crimefighters.fight.test_wordings_on_maps import scene

OTHERS_WAIT = "p2> /fight declare wait 60s\ngm> /fight declare thugs wait 60s\n"


def newest_menu(game, label):
    menus = [menu for request in game.table.requests for menu in _menus(request.json) if menu["placeholder"] == label]
    return {option["label"]: option["description"] for option in menus[-1]["options"]}


async def dans_row(game):
    status = (await game.play("p1> /fight status")).seen_by("p1")
    return next(line for line in status.splitlines() if "Dan" in line and "HP" in line)


async def test_a_player_gets_behind_the_bar_with_two_taps(game):
    await game.play(f"{scene('nightclub')}{OTHERS_WAIT}p1> click Move…")
    menu = newest_menu(game, "Move to…")
    assert (next(iter(menu)), list(menu)[-1]) == ("The nearest cover", "Flee")
    seconds = menu["Behind the bar"].split(" · ")[0]
    echo = (await game.undoes("p1> select Behind the bar")).public
    assert f"get behind the bar ({seconds}; at C" in echo
    await game.play("p1> /fight declare get behind the bar\ngm> /fight next")
    assert " · C" in await dans_row(game)


async def test_every_option_of_the_move_menu_is_an_order_on_every_shipped_map(game):
    await game.play(f"{DAN}gm> /npc add name:Thug")
    for chart in shipped_maps().things:
        await game.play(f"gm> /map set name:{chart.name}\ngm> /fight start surprise:none\np1> click Move…")
        state = state_of(game)
        menu = [menu for request in game.table.requests for menu in _menus(request.json)][-1]
        assert len(menu["options"]) > 2, chart.name
        for option in menu["options"]:
            copy, dice = state.copy(), FairDice(random.Random(0))
            turn = Turn(copy, Caller(copy.all(Character)[0].owner), dice, dice)
            ChooseMove(picked=(option["value"],)).resolve(turn)
            assert turn.messages[0].card.text.startswith("**Dan**: "), (chart.name, option)
        await game.play("gm> /fight end")


async def test_the_attack_menu_gives_each_heros_range_and_cover_and_moves_for_a_shot(game):
    await game.play(scene("office"))
    assert newest_menu(game, "Attack…") == {"Thug 1": "unhurt · Dan: 10 yd · Vera: no clear shot"}
    await game.play(
        "p2> /character equip colt\ngm> /map place who:Thug 1 at:M8\np1> /fight declare wait\ngm> /fight next"
    )
    assert "Dan: 7 yd, 50% cover" in newest_menu(game, "Attack…")["Thug 1"]
    assert "no clear shot at Thug 1 from I14" in (await game.play("p2> /fight declare fire 2 at thug 1")).seen_by("p2")
    assert "fire 2 at Thug 1" in (await game.play("p2> click Move for a shot")).public
    assert "move for a shot at Thug 1" in (await game.play("p2> select Thug 1")).public


@pytest.mark.parametrize(
    ("command", "echo"),
    [("/map place at:stairs", "run to the stairs"), ("/map door at:K13 state:open", "open the door at K13")],
)
async def test_a_players_map_command_is_an_order(game, command, echo):
    await game.play(scene("office"))
    assert f"**Dan**: {echo}" in (await game.play(f"p1> {command}")).public
    assert "K12" in await dans_row(game)


async def test_a_name_that_is_a_person_and_a_place_is_asked_about(game):
    await game.play(f"{scene('nightclub')}gm> /npc add name:Piano")
    for answer, echo in (("Piano", "fire at Piano"), ("The place", "fire at the piano")):
        assert "or the place" in (await game.play("p1> /fight declare shoot piano")).seen_by("p1")
        assert echo in (await game.play(f"p1> click {answer}")).public


async def test_cover_before_a_shot_keeps_the_target_in_sight(game):
    await game.play(f"{scene('nightclub')}gm> /map place who:thugs at:stage\ngm> /map place who:Dan at:G7")
    assert "out of sight" in (await game.play("p1> /fight declare take cover")).public
    assert "run to cover" in (await game.play("p1> /fight declare take cover, shoot thug 1")).public
    assert "6 rounds" in (await game.play(f"{OTHERS_WAIT}gm> /fight next\ngm> /fight next")).public


async def test_through_a_thin_door_into_the_unseen_and_shut_it(game, tmp_path):
    lay = f"gm> /npc add name:Thug\ngm> /map set file:{write_vtt(tmp_path)}\ngm> /map place who:Dan at:E3\n"
    await game.play(f"{DAN}{lay}gm> /map place who:Thug at:A1\ngm> /fight start surprise:none")
    await game.play("gm> /fight declare wait 60s\np1> /fight declare go through the door and shut it")
    assert "shuts the door" in (await game.play("gm> /fight next\ngm> /fight next")).public
    assert "G3" in await dans_row(game)


async def test_with_no_map_a_square_says_so_and_a_door_is_only_timed(game):
    await game.play(f"{DAN}gm> /npc add name:Thug\ngm> /fight start distance:10 surprise:none")
    for order in ("run to C4", "walk to c4", "throw a grenade at D7", "get behind C4", "shut the door at G7"):
        assert "There is no map" in await game.refused(f"p1> /fight declare {order}")
    assert "open the door (2 s)" in (await game.play("p1> /fight declare open the door 2s")).public
