import sqlite3
from contextlib import closing

import pytest

from pulpbot.systems.crimefighters.people.fight_record import FightRecord, Foe
from tests.play import hero

GM = "gm> /gm claim\n"


def record_fight(game, *foes):
    """Every hero was there. A foe is (id, name, hit points, fate, the places of the heroes who overcame him)."""
    heroes = game.rows("SELECT * FROM entity WHERE kind = 'character' ORDER BY id")
    ids = [row[2] for row in heroes]
    record = FightRecord(
        id=900 + len(game.state()),
        heroes=ids,
        foes=[
            Foe(character_id=number, name=name, hit_points=hit_points, fate=fate, overcome_by=[ids[n] for n in by])
            for number, name, hit_points, fate, by in foes
        ],
    )
    with closing(sqlite3.connect(game.db)) as db, db:
        db.execute(
            "INSERT INTO entity VALUES (?, ?, ?, ?)", (heroes[0][0], record.kind, record.id, record.model_dump_json())
        )


@pytest.mark.parametrize(
    ("hero_type", "points"),
    [("defender", [0, 0, 20, 20, 10]), ("avenger", [10, 0, 0, 10, 0]), ("pragmatist", [5, 5, 10, 10, 10])],
)
async def test_each_type_earns_its_own_way(game, hero_type, points):
    await game.play(GM + hero(type=hero_type) + "gm> /xp criminal name:Thug hit_points:20")
    markings = ["fate:killed", "mark:helped", "fate:captured clear:true", "mark:confessed", "mark:helped"]
    for marking, earned in zip(markings, points, strict=True):
        replies = await game.play(f"gm> /xp mark who:thug {marking}")
        assert replies.gm.split("\n")[1].endswith(f"**{earned} XP**"), marking


@pytest.mark.parametrize(
    ("hero_type", "outcome", "why"),
    [
        ("defender", "fate:killed", "Dan 0 (must take them alive)"),
        ("avenger", "fate:captured", "Dan 0 (no confession)"),
        ("avenger", "fate:killed mark:helped", "Dan 0 (had help)"),
        ("avenger", "fate:killed", "Dan 10"),
    ],
)
async def test_the_preview_says_why_a_type_earns_nothing(game, hero_type, outcome, why):
    await game.play(GM + hero(type=hero_type))
    preview = await game.play(f"gm> /xp criminal name:Thug hit_points:20 {outcome}")
    assert f"-# {why}" in preview.gm.splitlines()


async def test_a_recorded_fight_is_shared_awarded_once_and_undone(game):
    await game.play(GM + hero(type="defender") + hero("p2", "Vera"))
    record_fight(
        game,
        (101, "Shadow", 10, "captured", [0]),
        (102, "Driver", 8, "captured", [0, 1]),
        (103, "Thug 1", 12, "killed", [1]),
        (104, "Thug 2", 11, "escaped", []),
    )
    preview = await game.play("gm> /xp bonus who:Vera points:3\ngm> /xp award mission:6 goods:500")
    assert not preview.public
    assert "goods_cap" in preview.gm
    await game.play("gm> /xp award goods_cap:20")
    await game.undoes("gm> click Award")
    replies = await game.play("gm> /xp award\ngm> click Award")
    assert "Dan: **+23 XP** · 23 unspent\n-# mission and criminals 13 + goods 10\n" in replies.public
    assert "Vera: **+25 XP** · 25 unspent\n-# mission and criminals 12 + goods 10 + bonus 3" in replies.public
    assert not game.rows("SELECT * FROM entity WHERE kind IN ('fight_record', 'award')")
    assert "comes to nothing" in (await game.play("gm> /xp award\ngm> click Award")).gm


async def test_a_foe_met_twice_counts_once_and_menus_mark_him(game):
    await game.play(GM + hero())
    record_fight(game, (101, "Thug 1", 12, "escaped", []), (102, "Thug 2", 8, "captured", [0]))
    record_fight(game, (101, "Thug 1", 12, "captured", [0]))
    assert "**10 XP**\n-# criminals 10" in (await game.play("gm> /xp award")).gm
    replies = await game.play("gm> select Thug 2\ngm> click No threat\ngm> select Mission 4")
    assert "**10 XP**\n-# mission 4 + criminals 6" in replies.gm
    assert "**4 XP**\n-# mission 4" in (await game.undoes("gm> /xp mark who:Thugs fate:escaped")).gm


async def test_an_old_button_never_gives_more_than_it_showed(game):
    await game.play(GM + hero() + "gm> /xp award mission:2")
    record_fight(game, (101, "Thug", 12, "captured", [0]))
    replies = await game.play("gm> click Award")
    assert not replies.public
    assert "Nothing was awarded" in replies.gm


async def test_the_technology_options(game):
    await game.play(GM + hero() + hero("p2", "Vera"))
    await game.undoes("gm> /xp technology who:Dan option:technological")
    replies = await game.play("""
        gm> /xp technology who:Dan option:technological
        gm> /xp technology who:Vera option:anti-technological
        gm> /xp award mission:5
        gm> /xp criminal name:Thug hit_points:12 mark:by-device
        gm> /xp criminal name:Death ray hit_points:16 mark:machine by:Vera
        gm> /xp bonus who:heroes devices:2
        gm> click Award
    """)
    assert "Dan: **+10 XP** · 10 unspent\n-# mission and criminals 8 + devices 2" in replies.public
    assert "Vera: **+8 XP** · 8 unspent\n-# mission and criminals 8" in replies.public


async def test_a_wicked_award_for_one_hero(game):
    script = GM + hero() + hero("p2", "Vera") + "gm> /xp award mission:3 goods:40 wicked:true heroes:Dan\n"
    await game.play(script)
    replies = await game.play("gm> click Award")
    assert "Dan: **-7 XP**" in replies.public
    assert "7 owed" in replies.public
    assert "Vera" not in replies.public


async def test_refusals(game):
    await game.play(GM + hero() + "gm> /npc add name:Thug")
    for line, cause in {
        "p1> /xp award mission:5": "Only the GM",
        "p1> /xp give who:Dan points:5": "Only the GM",
        "gm> /xp award mission:11": "at most 10",
        "gm> /xp bonus who:Dan points:11": "at most 10",
        "gm> /xp bonus who:Thug points:1": "for heroes",
        "gm> /xp mark who:Thug mark:confessed": "No criminals are waiting",
        "gm> /xp criminal name:Nobody": "hit_points:10",
    }.items():
        assert cause in await game.refused(line)
