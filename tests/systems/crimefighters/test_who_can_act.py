"""Every command that acts for a person, so that a new one is tried without anyone remembering to."""

import pytest
from discord import AppCommandOptionType as Kind

from pulpbot.practice.script import Speaker
from tests.leaks.test_every_command import _filler
from tests.play import hero
from tests.test_commands import commands, roots

TABLE = f"""
gm> /gm claim
{hero(mental_aptitude=200, willpower=200, hit_points=500, money=5000, power="Confusion")}
p1> /character learn lockpicking, medical, legal, judo, sleight of hand
p1> /character equip thompson
gm> /power focus who:Dan item:a ring
gm> /gm set who:Dan field:ammo value:20
gm> /xp give who:Dan points:500
gm> /npc add name:Butler hit_points:900
gm> /gm set who:Butler field:lethal_wounds value:5
"""
STATES = {
    "down": "gm> /gm set who:Dan field:drugged value:yes",
    "surrendered": "gm> /gm set who:Dan field:status value:surrendered",
    "a prisoner": "gm> /gm set who:Dan field:status value:captured",
    "got away": "gm> /gm set who:Dan field:status value:fled",
    "in jail": "gm> /law jail who:Dan weeks:2",
    "trance": "gm> /gm set who:Dan field:entranced value:yes",
}
FIGHT = "gm> /fight start distance:5 surprise:none\n"
OTHER_SYSTEMS = ("coc", "busters", "firearms")
KEEP_THE_SHEET = ("character", "contact add", "contact remove")
HAPPEN_TO_ANYONE = ("move fall", "drive crash", "luck try", "move sight")
# Without these, they only state a figure.
DOING = {"move run": {"time": "3s"}, "move load": {"pounds": 10}}


def _deeds(game):
    for name, command in commands(roots(game)):
        options = command.get("options", [])
        if command["description"].startswith("GM:") or name.startswith(OTHER_SYSTEMS):
            continue
        if any(option["name"] == "who" and option["type"] == Kind.string.value for option in options):
            filled = {option["name"]: _filler(option) for option in options if option["required"]}
            aimed = {option["name"]: "Butler" for option in options if option["name"] in ("target", "targets", "to")}
            yield name, filled | aimed | DOING.get(name, {}) | {"who": "Dan"}


@pytest.mark.parametrize(("state", "scene"), [*((state, "") for state in STATES), ("surrendered", FIGHT)])
async def test_no_command_acts_for_someone_who_cannot(game, state, scene):
    await game.play(TABLE + scene + STATES[state])
    server, acted, told_why = game.table.server, [], 0
    for command, values in _deeds(game):
        # A runaway may well be at the wheel.
        if command.startswith((*KEEP_THE_SHEET, *HAPPEN_TO_ANYONE, *["drive"] * (state == "got away"))):
            continue
        before = game.state()
        await server.slash(Speaker("p1"), command, values)
        assert not server.take_errors()
        posts = [post for post, _ in server.take_posts()]
        told_why += any(state in post.text for post in posts)
        if game.state() != before or any(post.via == "channel" for post in posts):
            acted.append(command)
    assert not acted, ", ".join(acted)
    assert told_why > 20
