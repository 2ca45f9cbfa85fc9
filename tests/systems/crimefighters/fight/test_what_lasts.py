"""Sides, surrender, capture, flight, jail and drugs bind, in this fight and after it."""

import sqlite3
from contextlib import closing

import pytest

from tests.fights import timed
from tests.play import hero

PARTY = f"gm> /gm claim\n{hero(money=500)}p1> /character equip colt\n"
THUGS = f"{PARTY}gm> /npc add name:Thug count:2 weapon:Beretta\n"
START = "gm> /fight start distance:5 surprise:none drawn:both\n"
NEXT = "dice 1 1\ngm> /fight next\n"
SQUARE = f"{PARTY}gm> /case start name:Editor\ngm> /case scene name:The square\n"


async def tracker(game):
    return (await game.play("p1> /fight status")).seen_by("p1")


@pytest.mark.parametrize("attack", ["fire", "throw rock", "punch", "throw grenade"])
async def test_an_attack_is_called_off_when_its_target_surrenders(game, attack):
    await game.play(
        f"{THUGS}{START}p1> /fight declare wait 2s, {attack} at thug 1\ngm> /fight declare thug 1 surrenders"
    )
    replies = await game.play("dice 1 1\ngm> /time pass amount:6s")
    assert "Dan holds off: Thug 1 has surrendered." in timed(replies)
    assert "Waiting for Dan" in replies.public


async def test_a_man_who_has_surrendered_can_still_be_shot_on_purpose(game):
    await game.play(f"{THUGS}{START}gm> /fight declare thug 1 surrenders\n{NEXT}")
    assert "Dan **misses** Thug 1" in timed(await game.play("p1> /shoot target:Thug 1\ndice 90\ngm> /fight next"))


@pytest.mark.parametrize("change", ["p1> /fight declare surrender", "gm> /fight set who:Dan side:foes"])
async def test_npcs_leave_a_hero_who_gave_up_or_joined_them(game, change):
    await game.play(f"{THUGS}{START}gm> /fight declare thugs wait 2s, fire at Dan\n{change}")
    said = timed(await game.play("dice 1 1\ngm> /time pass amount:9s"))
    assert said
    assert "miss" not in said
    assert "hit" not in said


async def test_prisoners_and_runaways_stay_out_and_experience_stays_earned(game):
    await game.play(f"{THUGS}gm> /npc add name:Runner\n{START}")
    await game.play("gm> /fight declare thugs surrender\ngm> /fight declare runner flees\ngm> /time pass 15s")
    assert "Taken from Thug 1: Beretta." in (await game.play("gm> click End fight")).gm
    started = await game.play(f"gm> /npc add name:Boss\n{START}")
    assert "Thug 1 (captured), Thug 2 (captured) and Runner (fled)" in started.gm
    assert "__Foes__\n**Boss** · unhurt\nWaiting" in await tracker(game)
    assert "Runner got away" in await game.refused("p1> /shoot target:Runner")
    await game.play("gm> /fight status\ngm> select Thug 1")
    assert "**Thug 1** · unhurt" in await tracker(game)
    assert "has no gun" in await game.refused("gm> /shoot who:Thug 1")
    assert "**10 XP**" in (await game.play("gm> /fight end\ngm> /xp award")).gm
    assert "Runner got away" in await game.refused("p1> /shoot target:Runner")


async def test_release_hands_back_what_was_taken(game):
    await game.play(f"{THUGS}{START}gm> /fight end captured:all")
    assert "unhurt and a prisoner" in (await game.play("p1> /npc list")).seen_by("p1")
    assert "is a prisoner" in await game.refused("gm> /shoot who:Thug 1")
    await game.undoes("gm> /law release who:Thug 1")
    replies = await game.play("gm> /law release who:Thug 1\ngm> /shoot who:Thug 1\np1> /shoot")
    assert "with the Beretta" in replies.public
    assert "with the Colt" in replies.public


async def test_the_gm_can_overrule_a_surrender_or_take_it_back(game):
    await game.play(f"{THUGS}{START}gm> /fight declare thugs surrender\n{NEXT}")
    assert "has surrendered" in await game.refused("gm> /fight declare thug 1 fires at Dan")
    assert "Thug 1 joins the fight, **with the foes**" in (await game.play("gm> click Do it anyway")).public
    await game.play("gm> /gm set who:Thug 2 field:status value:free")
    assert "surrendered" not in await tracker(game)


@pytest.mark.parametrize(
    ("order", "ending", "is_free"),
    [("flee 1s", "", True), ("surrender", "", False), ("surrender", "gm> /npc remove thugs\n", True)],
    ids=["fled", "taken", "rescued"],
)
async def test_a_hero_is_a_prisoner_only_if_someone_is_left_to_take_him(game, order, ending, is_free):
    await game.play(f"{THUGS}{hero('p2', 'Vera')}{START}p1> /fight declare {order}\n{NEXT}{ending}gm> /fight end")
    assert ("with the Colt" in (await game.play("p1> /shoot")).public) == is_free


@pytest.mark.parametrize(
    "cast",
    [
        "gm> /npc add name:Newsboy side:bystander\n" + START,
        "gm> /npc add name:Newsboy side:ally\n" + START,
        f"gm> /npc add name:Newsboy\n{START}gm> /fight set who:Newsboy side:others\n",
        f"gm> /npc add name:Newsboy\n{START}gm> /fight set who:Newsboy side:heroes\ngm> /fight end\n{START}",
    ],
    ids=["bystander", "ally", "third party", "ally from the last fight"],
)
async def test_only_foes_are_targets_and_earn_experience(game, cast):
    await game.play(THUGS + cast)
    [status] = await game.play("p1> /fight status")
    assert [list(menu) for menu in status.menus] == [["Thug 1", "Thug 2"]]
    assert "Newsboy**:" not in (await game.play("gm> /fight status\ngm> click They attack")).gm
    await game.play("gm> /fight cancel who:thugs\np1> /shoot target:Newsboy\ndice 1 1 1 10 4 4\ngm> /fight next")
    preview = (await game.play("gm> /fight end\ngm> /xp award mission:1")).gm
    assert "**1 XP**" in preview
    assert "a ground for negative points (`/xp give`): Newsboy" in preview
    assert "victims 5" in (await game.play("gm> /xp award wicked:true")).gm


async def test_clearing_away_a_fallen_foe_costs_no_experience(game):
    await game.play(f"{THUGS}{START}gm> /gm set who:Thug 1 field:dead value:yes\ngm> /npc remove Thug 1")
    assert "Thug 1, 10 HP · killed" in (await game.play("gm> /fight end\ngm> /xp award")).gm


async def test_an_award_waits_for_the_missions_points(game):
    await game.play(PARTY + "gm> /xp award goods:50")
    assert "worth at least 1 point" in await game.refused("gm> click Award")
    assert "+6 XP" in (await game.play("gm> select Mission 1\ngm> click Award")).public


async def test_a_case_keeps_its_sides_and_stops_its_timer_however_the_fight_starts(game):
    await game.play(SQUARE + "gm> click Start: The sedan\ngm> click Enter: Ripton\ngm> click Enter: Sedan crew")
    assert "Timer stopped: The sedan rolls" in (await game.play(f"gm> /npc reveal Old man\n{START}")).gm
    heroes, foes = (await tracker(game)).split("__Foes__")
    assert "Ripton" in heroes
    assert "Gunman 1" in foes
    assert "Old man" not in heroes + foes
    assert "engine" not in (await game.play("gm> /time pass amount:30s")).public


async def test_a_cases_drug_takes_a_hero_from_his_player_until_it_wears_off(game):
    await game.play(SQUARE + "gm> /case scene name:Meeting room\ngm> click Drug\ndice 99 2 2\ngm> select Dan")
    assert "acts only on the GM's word" in await game.refused("p1> /shoot")
    assert "with the Colt" in (await game.play("gm> /shoot who:Dan")).public
    assert "with the Colt" in (await game.play("gm> /time pass amount:4h\np1> /shoot")).public


@pytest.mark.parametrize(
    "way_out",
    [
        "p1> /law bail",
        "gm> /law release who:Dan",
        "dice 1\ngm> /law trial who:Dan",
        "gm> /law sentence who:Dan months:6\ngm> /time pass amount:7 months",
        "gm> /gm set who:Dan field:status value:free",
    ],
)
async def test_jail_holds_until_something_ends_it(game, way_out):
    await game.play(f"{THUGS}gm> /law jail who:Dan weeks:2 bail:10\n{START}")
    assert "Dan" not in await tracker(game)
    assert "is in jail" in await game.refused("p1> /fight declare fire")
    await game.play("gm> /fight end")
    assert "is in jail" in await game.refused("p1> /shoot accuracy:99 target:Thug 1")
    assert "with the Colt" in (await game.play(f"{way_out}\np1> /shoot")).public


async def test_the_day_in_court_does_not_open_the_cell(game):
    await game.play(f"{PARTY}gm> /law jail who:Dan weeks:1\ngm> /time pass amount:8 days")
    assert "is in jail" in await game.refused("p1> /shoot")


async def test_a_finished_fights_buttons_do_nothing_to_the_next(game):
    await game.play(f"{THUGS}{START}gm> /fight declare thugs surrender\np1> /shoot\n{NEXT}p1> /fight status")
    await game.play(f"gm> /fight end\ngm> /npc add name:Boss\n{START}")
    for press in ("gm> click End fight", "p1> click Again", "p1> click Timeline"):
        assert "That button is old" in await game.refused(press)


async def test_each_side_misses_on_a_line_of_its_own(game):
    await game.play(f"{THUGS}gm> /npc add name:Cop count:2 weapon:colt side:ally\n{START}gm> click They attack")
    said = timed(await game.play(f"gm> click They attack\ndice 1 1{' 90' * 20}\ngm> /fight next"))
    assert "Thug 1 and Thug 2 **miss** Dan and Cop" in said
    assert "Cop 1 and Cop 2 **miss** Thug" in said


@pytest.mark.parametrize(("modifier", "warned"), [(-65, True), (-64, False)])
async def test_a_hopeless_shot_is_pointed_out(game, modifier, warned):
    replies = await game.play(f"{THUGS}{START}p1> /shoot modifier:{modifier}")
    assert ("**No chance** as things stand" in replies.public) == warned


async def test_a_typed_score_does_not_take_a_players_shot_off_the_clock(game):
    await game.play(f"{THUGS}{START}gm> /fight set who:thugs cover:75")
    said = (await game.play("p1> /shoot target:Thug 1 accuracy:200 cover:none")).public
    assert "**Dan**: fire at Thug 1 (1 s)\nThat counts on **no cover**" in said


async def test_a_blast_that_drops_the_last_foe_ends_as_a_shot_does(game):
    await game.play(f"{THUGS}{START}gm> /fight declare thugs wait 60s\np1> /fight declare light 9 sticks 6s")
    lit = await game.play("dice 1 1\ngm> /fight next")
    assert "Throw" in lit.buttons
    assert "Again" not in lit.buttons
    await game.play("gm> /fight set range:25")
    blast = await game.play("dice 1 1 1\np1> click Throw\ngm> /time pass amount:30s")
    assert "BOOM" in blast.public
    assert "End fight" in blast.buttons
    assert "wait" not in (await game.play("gm> /fight status")).gm
    assert "had help" not in (await game.play("gm> click End fight\ngm> /xp award")).gm


async def test_a_jail_term_that_is_not_on_the_sheet_still_holds(game):
    await game.play(PARTY + "gm> /law jail who:Dan weeks:2")
    with closing(sqlite3.connect(game.db)) as connection, connection:
        connection.execute("UPDATE entity SET data = json_remove(data, '$.on_sheet') WHERE kind = 'custody'")
        connection.execute("UPDATE entity SET data = json_remove(data, '$.status') WHERE kind = 'character'")
    assert "is in jail" in await game.refused("p1> /shoot")
    assert "with the Colt" in (await game.play("gm> /law release who:Dan\np1> /shoot")).public


async def test_runaways_can_trade_shots_with_the_car_that_chases_them(game):
    await game.play(f"{THUGS}{START}gm> /fight declare thugs flee 1s\n{NEXT}gm> /fight end")
    await game.play("gm> /drive chase quarry:sedan pursuer:sedan gap:90ft quarry_crew:thugs pursuer_crew:Dan")
    assert "range 30 yd" in (await game.play("p1> /shoot target:Thug 1")).public
    assert "Dan with the Beretta" in (await game.play("dice 90\ngm> /shoot who:Thug 2 target:Dan")).public


async def test_a_standing_order_to_strike_runs_after_a_man_who_has_run_off(game):
    await game.play(f"{PARTY}gm> /npc add name:Thug\n{START}gm> click They attack")
    said = timed(await game.play("p1> /fight declare run 4s back, wait 3s\ndice 1 1 98 98\ngm> /fight next"))
    before, after = said.split("Dan runs")
    assert "Thug **misses**" in before
    assert after.index("Thug reaches Dan") < after.index("Thug **misses**")
