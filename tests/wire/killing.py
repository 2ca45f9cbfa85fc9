"""Killing the bot under load, and auditing what it leaves. The tests run a few rounds and the benchmark many."""

import asyncio
import itertools
import json
import random
import re
import sqlite3
import zlib
from collections import Counter
from contextlib import closing

from tests.wire.standin import Seat, StandIn

SERVERS = 50


async def kill_repeatedly(folder, rounds, seed):
    """The number of commands answered, the number that kills cut short, and every fault found."""
    chance, marks = random.Random(seed), (f"Mark{number}x" for number in itertools.count())
    sent, faults = {}, set()
    async with StandIn(folder, guilds=SERVERS) as discord:
        gms = [Seat(user, guild) for user, guild in enumerate(discord.guilds, 1)]
        for round_number in range(rounds):
            bot = await discord.start()
            if round_number == 0:
                for claim in [discord.slash(gm, "gm claim") for gm in gms]:
                    await claim
            sent |= await _play_until_killed(discord, bot, gms, marks, chance)
            answered = {mark for mark, exchange in sent.items() if exchange.answer.done()}
            faults |= set(audit(discord.db, answered))
    return len(answered), len(sent) - len(answered), sorted(faults)


async def _play_until_killed(discord, bot, gms, marks, chance):
    """Each server keeps one command in flight, which carries a mark of its own."""
    sent, enough, answers = {}, asyncio.Event(), chance.randint(20, 200)

    async def play(gm):
        for mark in itertools.islice(marks, 200):
            if chance.random() < 0.5:
                sent[mark] = discord.slash(Seat(gm.user + SERVERS, gm.guild), "roll", dice="2d6", label=mark)
            else:
                sent[mark] = discord.slash(gm, "npc add", name=mark, count=2)
            await sent[mark]
            if len(sent) >= SERVERS + answers:
                enough.set()

    tables = [asyncio.create_task(play(gm)) for gm in gms]
    try:
        await asyncio.wait_for(enough.wait(), 60)
        await asyncio.sleep(chance.uniform(0, 0.03))
        await bot.kill()
    finally:
        for table in tables:
            table.cancel()
    return sent


def audit(path, answered):
    # Read-only, so that the next bot finds the write-ahead log as the kill left it.
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        if (integrity := db.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
            yield f"damaged: {integrity}"
        packed = db.execute("SELECT game_id, entry FROM log ORDER BY id")
        log = [(game, zlib.decompress(entry).decode()) for game, entry in packed]
        entities = {(game, kind, id_): data for game, kind, id_, data in db.execute("SELECT * FROM entity")}
        tokens = {token for (token,) in db.execute("SELECT token FROM control")}
        last_ids = dict(db.execute("SELECT id, json_extract(header, '$.last_id') FROM game"))

    logged = Counter(mark for _, entry in log for mark in set(re.findall(r"Mark\d+x", entry)))
    yield from (f"{mark} was answered, and is logged {logged[mark]} times" for mark in answered if logged[mark] != 1)
    entries = [(game, json.loads(entry)) for game, entry in log]
    replayed = {(game, c["kind"], c["id"]): c["after"] for game, entry in entries for c in entry["changes"]}
    if replayed != entities:
        yield "the entities are not what the log says"
    buttons = {c["token"] for _, entry in entries for message in entry["messages"] for c in message["controls"]}
    if not buttons <= tokens:
        yield "a logged button is missing"
    if any(id_ > last_ids[game] for game, _, id_ in entities):
        yield "a game does not know an id that it gave out"
