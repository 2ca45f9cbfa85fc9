"""Seeded random fights. The simulated Discord refuses any message that breaks one of its limits."""

import json
import random
import re

import pytest

from tests.fights import timed
from tests.play import hero
from tests.systems.crimefighters.fight.test_positions import ROOMS, rooms

WEAPONS = ["Thompson", "Mauser", "BAR", "Colt .45", "Webley .32", "knife", "sword", "blackjack"]
ORDERS = [
    "attack", "attack", "attack", "attack, attack", "fire 9", "reload, fire", "charge", "punch", "throw rock", "pin",
    "throw knife", "throw grenade", "throw nitro", "light tnt 2s, throw it", "light tnt 1s", "take cover", "go prone",
    "run 2s", "wait 3s", "flee", "holster", "unjam", "climb the wall 4s",
]  # fmt: skip
GM_MOVES = ["/fight next"] * 8 + [
    "/time pass 2s",
    "/npc reveal all",
    "/tnt blast inner:heroes",
    "/gm screen",
    "/fight status",
]
START = "gm> /fight start\ngm> click They attack\n"
LONG_NAME = "Desperate *Hired* Gunman of the Docks"


def _characters(game):
    return [json.loads(data) for (data,) in game.rows("SELECT data FROM entity WHERE kind = 'character'")]


def _down(character):
    wounds = character["wounds"]
    return wounds["dead"] or wounds["incapacitated"] or wounds["out_for"] > 0


def _set_up(chance, crowd, map=""):
    script = "gm> /gm claim\n"
    for seat, name in [("p1", "Dan"), ("p2", "Vera"), ("p3", "Bob")]:
        script += f"{hero(seat, name, hit_points=20 * crowd)}{seat}> /character equip {chance.choice(WEAPONS)}\n"
    for _ in range(3):
        script += f"gm> /npc add name:{LONG_NAME} count:{crowd} weapon:{chance.choice(WEAPONS[:5])}, knife\n"
    return script + "gm> /npc add name:Sniper weapon:BAR hidden:true\n" + map + START


def _move(chance):
    seat = chance.choice(["p1", "p2", "p3", "gm", "gm", "gm"])
    if seat != "gm":
        return f"{seat}> " + chance.choice([f"/fight declare {chance.choice(ORDERS)}"] * 5 + ["/fight cancel"])
    order = f"/fight declare actions:{chance.choice(ORDERS)} who:{chance.choice(['foes', 'sniper'])}"
    return "gm> " + chance.choice([*GM_MOVES, order, order])


@pytest.mark.parametrize(("seed", "crowd", "moves"), [(1, 1, 70), (3, 2, 70), (4, 9, 40)])
async def test_a_random_fight_keeps_its_promises(game, seed, crowd, moves):
    chance = random.Random(seed)
    await game.play(_set_up(chance, crowd))
    seconds = [0]
    for _ in range(moves):
        fallen = [each["name"].replace("*", r"\*") for each in _characters(game) if _down(each)]
        replies = await game.play(_move(chance))
        for second, event in re.findall(r"^(\d+)s · (.*)", timed(replies), re.MULTILINE):
            seconds.append(int(second))
            assert not any(re.match(rf"{re.escape(name)} (\*\*(hits|misses)|throws|reloads)", event) for name in fallen)
        assert all(weapon["rounds"] >= 0 for each in _characters(game) for weapon in each["weapons"])
    assert seconds == sorted(seconds)
    assert seconds[-1] > 5


MAP_ORDERS = [
    "attack", "attack", "punch", "take cover", "flee", "run 2s back", "run 3s closer", "run 20ft back", "run to C3",
    "run to H5", "open the door", "shut the door", "throw grenade", "go prone", "wait 9s",
]  # fmt: skip


@pytest.mark.parametrize("seed", [1, 2])
async def test_on_a_map_nobody_ends_up_in_a_wall_or_on_anothers_square(game, tmp_path, seed):
    chance, plan = random.Random(seed), ROOMS.split()
    await game.play(_set_up(chance, 1, rooms(tmp_path, heroes="C3", foes="K3")))
    visited = set()
    for _ in range(14):
        seat, who = chance.choice([("p1", ""), ("p2", ""), ("p3", ""), ("gm", " who:foes")])
        await game.play(f"{seat}> /fight declare actions:{chance.choice(MAP_ORDERS)}{who}\ngm> /fight next")
        [(layout,)] = game.rows("SELECT data FROM entity WHERE kind = 'layout'")
        at = json.loads(layout)["at"]
        able = [each for each in _characters(game) if not (_down(each) or each["hidden"] or each["status"] != "free")]
        squares = [tuple(int(feet // 5) for feet in at[str(each["id"])]) for each in able]
        assert len(set(squares)) == len(squares)
        assert all(plan[row][column] in ".+" for column, row in squares)
        visited |= set(squares)
    assert len(visited) > 8
