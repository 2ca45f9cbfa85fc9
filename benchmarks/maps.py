"""What a map adds to a fight of 20, and what its picture costs, in CPU time. Exits with 1 if a target is missed."""

import asyncio
import base64
import io
import json
import math
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.rig.report import Figure, report
from benchmarks.rig.tables import GM, caller
from pulpbot.core import messages
from pulpbot.core.action import Action
from pulpbot.core.state import Game
from pulpbot.dice.source import DiceCup, FairDice
from pulpbot.referee.referee import Referee
from pulpbot.store.database import Database
from pulpbot.systems.crimefighters.combat.weapons import EquipWeapon
from pulpbot.systems.crimefighters.creation import AddNPCs, CreateCharacter
from pulpbot.systems.crimefighters.fight.actions import Declare, NextStep
from pulpbot.systems.crimefighters.fight.start import StartFight
from pulpbot.systems.crimefighters.fight.state import current_fight
from pulpbot.table.maps import SetMap
from pulpbot.table.seats import ClaimChair
from pulpbot.world.ground.actions import PlaceOnMap
from pulpbot.world.ground.files import Loaded, read_map
from pulpbot.world.ground.layout import Layout
from pulpbot.world.ground.sight import view_for
from pulpbot.world.sheets import Sheet

MOST_FOR_NEXT = 3
MOST_FOR_PICTURE = 10
SIDE = 60
HEROES = dict(enumerate(["Dan", "Vera", "Bob", "Ida", "Max"], 1))
NEXTS = 15
DRAWINGS = 7
OPEN, PLAN, DRAWN = 1000, 2000, 3000


def plan() -> bytes:
    """Nine halls, with open doorways and crates."""

    def mark(x: int, y: int) -> str:
        if {x, y} & {0, SIDE - 1}:
            return "#"
        if x % 20 == 0 or y % 20 == 0:
            return "/" if {x % 20, y % 20} & {9, 10} else "#"
        return "2" if x % 5 == 3 and y % 7 == 4 else "."

    return "\n".join("".join(mark(x, y) for x in range(SIDE)) for y in range(SIDE)).encode()


def drawn() -> bytes:
    """The same halls as Universal VTT, with a grainy picture. Each crate is a round pillar of 12 walls."""
    runs = [(start + low, start + high) for start in (0, 20, 40) for low, high in ((0, 9), (11, 20))]
    walls = [[(at, low), (at, high)] for at in (20, 40) for low, high in runs]
    walls += [[(y, x) for x, y in wall] for wall in walls]
    ring = [(math.cos(n * math.tau / 12) * 0.4, math.sin(n * math.tau / 12) * 0.4) for n in range(13)]
    walls += [[(x + 0.5 + a, y + 0.5 + b) for a, b in ring] for x in range(3, SIDE, 5) for y in range(4, SIDE, 7)]
    picture = io.BytesIO()
    Image.effect_noise((SIDE * 20, SIDE * 20), 20).save(picture, "PNG")
    file = {
        "resolution": {"map_size": {"x": SIDE, "y": SIDE}},
        "line_of_sight": [[{"x": x, "y": y} for x, y in wall] for wall in walls],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(file).encode()


async def play(referee: Referee, guild: int, seat: int, action: Action) -> None:
    outcome = await referee.run(caller(guild, seat), action)
    if not outcome.game_id:
        raise RuntimeError(f"{action.stored_as} was refused: {outcome.messages[0].card.text}")


async def start(referee: Referee, guild: int, loaded: Loaded | None) -> None:
    """Seven gunmen share the heroes' hall. Eight thugs come running from two others."""
    await play(referee, guild, GM, ClaimChair())
    for seat, name in HEROES.items():
        await play(referee, guild, seat, CreateCharacter(name=name, scores=(60,) * 7, hit_points=900))
        await play(referee, guild, seat, EquipWeapon(weapon="Colt .45"))
    await play(referee, guild, GM, AddNPCs(name="Gunman", count=7, hit_points=900, weapon="Beretta"))
    await play(referee, guild, GM, AddNPCs(name="Thug", count=8, hit_points=900))
    if loaded:
        await play(referee, guild, GM, SetMap(loaded=loaded))
        for who, at in ("heroes", "Z26"), ("gunmen", "AK36"), ("thugs", "E5"), ("Thug 1, Thug 2, Thug 3", "BC55"):
            await play(referee, guild, GM, PlaceOnMap(who=who, at=at))
    await play(referee, guild, GM, StartFight(distance="75ft", surprise="none"))
    await play(referee, guild, GM, Declare(who="gunmen", actions="attack Dan"))
    await play(referee, guild, GM, Declare(who="thugs", actions="attack Vera"))


async def game_of(referee: Referee, guild: int) -> Game:
    return (await referee.look(caller(guild, GM))).game


async def one_next(referee: Referee, guild: int, number: int) -> float:
    """Heroes who are idle shoot, or run a little, by turns."""
    game = await game_of(referee, guild)
    for hero in game.all(Sheet):
        if hero.owner and not current_fight(game).fighters[hero.id].steps:
            order = "fire at Gunman 1" if (number + hero.id) % 2 else "run to Gunman 2 1s"
            await referee.run(caller(guild, GM), Declare(who=hero.name, actions=order))
    began = time.process_time()
    await play(referee, guild, GM, NextStep())
    return (time.process_time() - began) * 1000


def milliseconds(draw: Callable[[], object]) -> float:
    draw()
    began = time.process_time()
    for _ in range(DRAWINGS):
        draw()
    return (time.process_time() - began) * 1000 / DRAWINGS


def compared(work: str, ours: float, baseline: float, what: str, most: int) -> Figure:
    ratio = ours / baseline
    return Figure(work, f"{ours:.1f} ms", f"{baseline:.1f} ms, {what}", f"{ratio:.1f}×", f"under {most}×", ratio < most)


async def main(folder: Path) -> int:
    maps = {PLAN: ("plan", read_map(plan())), DRAWN: ("VTT", read_map(drawn()))}
    costs: dict[int, list[float]] = {OPEN: [], PLAN: [], DRAWN: []}
    database = await Database.open(folder / "maps.db")
    try:
        referee = Referee(database, DiceCup(FairDice(Random(1)), FairDice(Random(2))), lambda: datetime.now(UTC))
        for guild in costs:
            await start(referee, guild, maps[guild][1] if guild in maps else None)
        began = {guild: (await game_of(referee, guild)).one(Layout).at for guild in costs}
        for number in range(NEXTS):
            for guild, each in costs.items():
                each.append(await one_next(referee, guild, number))
        games = {guild: await game_of(referee, guild) for guild in costs}
    finally:
        await database.close()
    for (guild, game), name in zip(games.items(), ("Open ground", "Plan", "VTT"), strict=True):
        moved = sum(at != began[guild][who] for who, at in game.one(Layout).at.items())
        print(f"{name}: {NEXTS} Nexts played {current_fight(game).second} s, and {moved} people moved.")
    print()
    dossier = games[OPEN].all(Sheet)[0].dossier()
    assert dossier
    drawing, on_open, figures = milliseconds(dossier.png), statistics.mean(costs[OPEN]), []
    for guild, (name, loaded) in maps.items():
        figures += [compared(f"One Next, {name}", statistics.mean(costs[guild]), on_open, "open ground", MOST_FOR_NEXT)]
        for whose, reader in ("The tracker's picture", messages.TABLE), ("The GM's whole map", messages.GM):
            view = view_for(games[guild], reader, whole=reader == messages.GM)
            assert view
            ours = milliseconds(partial(view.png, loaded.picture))
            figures += [compared(f"{whose}, {name}", ours, drawing, "a dossier", MOST_FOR_PICTURE)]
    return report(*figures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(asyncio.run(main(Path(scratch))))
