"""Range, reach, pursuit and flight follow from where people stand."""

import re

import pytest

from tests.fights import events, timed
from tests.play import hero

# Physical Power 50, as a new NPC has too, sprints 7, 14 and then 21 ft a second.
TABLE = f"gm> /gm claim\n{hero(physical_power=50, accuracy_right=70, hit_points=200)}p1> /character equip colt\n"
THUG = "gm> /npc add name:Thug hit_points:200\n"
GUNMAN = "gm> /npc add name:Gunman weapon:colt hit_points:200\n"
NEXT = "dice 1 1\ngm> /fight next"
ROOMS = """
#############
#....#......#
#....+......#
#....#..2...#
#....#..2...#
#....#......+
#############
"""


def start(distance="10yd"):
    return f"gm> /fight start distance:{distance} surprise:none drawn:both\n"


def rooms(folder, **places):
    (folder / "rooms.txt").write_text(ROOMS.lstrip())
    placed = "".join(f"gm> /map place who:{who} at:{at}\n" for who, at in places.items())
    return f"gm> /map set file:{folder / 'rooms.txt'}\n{placed}"


async def aim(game, options):
    return (await game.play(f"p1> /aim {options}")).seen_by("p1")


@pytest.mark.parametrize("order", ["charge dog", "punch dog"])
async def test_nobody_catches_a_faster_runner(game, order):
    await game.play(f"{TABLE}gm> /npc animal name:Dog\n{start()}gm> /fight declare dog flees")
    report = timed(await game.play(f"p1> /fight declare {order}\n{NEXT}"))
    assert "Dog **gets away**" in report
    assert "Dan gives up the chase" in report
    assert not any(word in report for word in ("reaches", "hits", "misses"))


async def test_a_faster_chaser_catches_someone_who_is_far_off(game):
    await game.play(f"{TABLE}{THUG}gm> /gm set who:Dan field:physical_power value:99\n{start('50yd')}")
    report = events(await game.play(f"gm> /fight declare thug flees\np1> /fight declare punch thug\n{NEXT}"))
    # He gains 4, 8 and then 12 ft a second, and has 145 ft to make up.
    assert report[0] == "14s · Dan reaches Thug."
    assert report[1].startswith("15s · Dan **")


async def test_a_hopeless_pursuit_ends(game):
    await game.play(f"{TABLE}gm> /npc animal name:Dog\n{start()}gm> /fight declare dog runs 500s back")
    assert "Dog is too fast" in timed(await game.play(f"p1> /fight declare punch dog\n{NEXT}"))


async def test_the_range_follows_a_runner_each_second(game):
    await game.play(f"{TABLE}{THUG}gm> /npc add name:Lookout\n{start('30yd')}")
    await game.play("gm> /fight declare thug runs to Dan\ngm> /fight declare lookout flees 9s")
    assert "Thug is running: 9 yd off." in (await game.play("dice 1 1\ngm> /time pass 4s")).public
    assert "range" not in await aim(game, "target:Thug")
    assert "range 51 yd -25" in await aim(game, "target:Lookout")


async def test_a_run_away_before_a_shot_is_no_flight(game):
    replies = await game.play(f"{TABLE}{THUG}{start()}p1> /fight declare run 3s away, fire\n{NEXT}")
    assert events(replies)[0] == "3s · Dan runs 14 yd back."
    assert "range 24 yd -10" in replies.public


async def test_a_blow_needs_reach_on_the_second_it_lands(game):
    await game.play(f"{TABLE}{THUG}{start('5ft')}gm> click They attack\np1> /fight declare run 4s back, wait 3s")
    report = events(await game.play("dice 1 1 98 98\ngm> /fight next"))
    assert [event.split()[0] for event in report if "misses" in event] == ["1s", "7s"]
    assert "6s · Thug reaches Dan." in report


async def test_a_punch_from_afar_starts_with_the_run(game):
    await game.play(f"{TABLE}{THUG}{start('26yd')}gm> /fight declare thug punches Dan")
    report = events(await game.undoes("dice 1 1 98\ngm> /fight next"))
    assert report[:2] == ["5s · Thug reaches Dan.", "6s · Thug **misses** Dan."]


async def test_someone_between_two_enemies_still_gets_away(game):
    await game.play(f"{TABLE}{hero('p2', 'Vera')}{THUG}{start()}")
    await game.play("gm> /fight set who:Vera range:0\ngm> /fight set who:Vera range:10")
    assert "Thug **gets away**" in timed(await game.play("gm> /fight declare thug flees\ngm> /time pass 20s"))


async def test_the_gms_range_moves_the_foe_and_a_players_moves_nobody(game):
    await game.play(f"{TABLE}{THUG}{start()}gm> /shoot who:Dan target:Thug range:30")
    assert "Range 30 yd" in (await game.play("p1> /fight status")).seen_by("p1")
    assert "counts on **range 1 yd**" in (await game.play("p1> /shoot target:Thug range:1")).public
    assert "run at Thug" in (await game.play("p1> /fight declare punch thug")).public


async def test_a_map_rules_a_shot_and_only_the_gm_overrules_it(game, tmp_path):
    await game.play(TABLE + THUG + rooms(tmp_path, Dan="G5", Thug="K5"))
    for _ in "outside a fight", "in one":
        assert "6 yd · behind the furniture, 50% · Accuracy Right 70, half cover -25" in await aim(
            game, "target:Thug range:1 cover:none"
        )
        await game.play(start())
    await game.play("gm> /fight set who:Thug cover:none")
    assert "6 yd · Accuracy Right **70%**" in await aim(game, "target:Thug")
    await game.play("gm> /fight set who:Thug range:5ft")
    assert "5 ft · Accuracy" in await aim(game, "target:Thug")


async def test_walls_and_reach_hold_outside_a_fight(game, tmp_path):
    await game.play(TABLE + THUG + GUNMAN + rooms(tmp_path, Dan="B2", Thug="E2", Gunman="H2"))
    assert "cannot see Gunman" in await game.refused("p1> /shoot target:Gunman")
    assert "5 yd off" in await game.refused("p1> /strike target:Thug")
    await game.play("gm> /gm set who:Dan field:power value:Confusion\ngm> /power focus who:Dan item:ring")
    assert "in sight" in await game.refused("p1> /power confusion targets:Gunman")


async def test_npcs_open_the_door_and_close_in_by_themselves(game, tmp_path):
    await game.play(TABLE + THUG + GUNMAN + rooms(tmp_path, Dan="B6", Thug="L2", Gunman="K5") + start())
    await game.play("gm> click They attack\np1> /fight declare wait 30s")
    report = (await game.play("gm> /time pass 12s")).public
    order = [report.index(words) for words in ("The door at F3 opens", "Thug comes into sight", "Thug reaches Dan")]
    assert order == sorted(order)
    assert re.search(r"Gunman \*\*(hits|miss)", report)


async def test_taking_cover_and_fleeing_go_by_the_map(game, tmp_path):
    await game.play(TABLE + THUG + rooms(tmp_path, Dan="G4", Thug="K2") + start())
    await game.play(f"gm> /fight declare thug takes cover\n{NEXT}")
    assert "behind the furniture, 50%" in await aim(game, "target:Thug")
    await game.play("gm> /fight declare thug flees\ngm> /time pass 9s")
    assert "fled" in (await game.play("gm> /fight status")).gm


async def test_an_npc_told_to_run_keeps_going_until_there_is_no_point(game):
    await game.play(f"{TABLE}{THUG}{GUNMAN}{start('20yd')}gm> /fight declare thug runs closer")
    report = events(await game.play("gm> /fight declare gunman runs back\ndice 1 1\ngm> /time pass 20s"))
    assert report[:2] == ["4s · Thug runs 55 ft closer.", "7s · Gunman runs 42 yd back."]


async def test_the_gm_has_the_last_word_on_how_long_a_move_takes(game):
    await game.play(f"{TABLE}{THUG}{GUNMAN}{start()}gm> /fight declare gunman flees\np1> /fight declare run to thug")
    await game.play("gm> /fight amend who:Gunman seconds:2\ngm> /fight amend who:Dan seconds:5")
    report = events(await game.play("dice 1 1\ngm> /time pass 5s"))
    assert report[:2] == ["2s · Gunman **gets away**.", "5s · Dan reaches Thug."]


async def test_an_npc_turns_on_whoever_bars_his_way(game, tmp_path):
    await game.play(f"{TABLE}{hero('p2', 'Vera')}{THUG}{rooms(tmp_path, Vera='B3', Thug='K3')}")
    await game.play(f"gm> /map door at:F3 state:open\ngm> /map place who:Dan at:F3\n{start()}")
    report = timed(await game.play("gm> /fight declare thug punches Vera\ndice 1 1\ngm> /time pass 9s"))
    assert re.search(r"Thug \*\*(hits|misses)\*\* Dan", report)


async def test_a_shot_declared_blind_finds_whoever_is_behind_the_door(game, tmp_path):
    await game.play(TABLE + THUG + rooms(tmp_path, Dan="E3", Thug="K3") + start())
    await game.play("p1> /fight declare open the door, fire\ndice 1 1")
    assert re.search(r"2s · Dan \*\*(hits|misses)\*\* Thug", timed(await game.play("gm> /time pass 2s")))


async def test_a_hero_who_loses_sight_of_his_man_goes_to_where_he_saw_him(game, tmp_path):
    await game.play(f"{TABLE}gm> /npc animal name:Dog\n{rooms(tmp_path, Dan='L3', Dog='G3')}")
    await game.play(f"gm> /map door at:F3 state:open\n{start()}gm> /fight declare dog runs to B6")
    report = timed(await game.play("p1> /fight declare punch dog\ndice 1 1\ngm> /time pass 8s"))
    assert "Dog goes out of sight" in report
    assert report.index("Dog goes out of sight") < report.index("Dog comes into sight") < report.index("reaches Dog")
