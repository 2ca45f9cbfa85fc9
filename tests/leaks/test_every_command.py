"""Every command, with each name in each text option, so that a new command is tried without anyone remembering to."""

import re

import pytest
from discord import AppCommandOptionType as Kind

from pulpbot.practice.script import Speaker
from tests.play import PLAYERS, hero, open_game
from tests.test_commands import commands, roots

TABLE = f"""
gm> /gm claim
{hero(mental_aptitude=200, willpower=200, hit_points=500, money=5000, power="Confusion")}
p1> /character learn lockpicking, medical, legal, judo, sleight of hand
p1> /character equip thompson
gm> /power focus who:Dan item:a ring
p2> /coc investigator name:Gem
p2> /busters gun .38
"""
CAST = """
gm> /npc add name:Butler weapon:colt true_name:Moriarty hit_points:900
gm> /coc npc name:Ghoul hit_points:900
gm> /gm set who:Ghoul field:true_name value:Moriarty
gm> /npc add name:Body hit_points:900
gm> /gm set who:Body field:dead value:yes
gm> /npc add name:Sniper weapon:colt hit_points:900 hidden:true
gm> /coc npc name:Shoggoth hit_points:900 hidden:true
"""
OTHER_CAST = """
gm> /npc add name:Butler weapon:beretta hit_points:950 willpower:10 accuracy:90 melee:9
gm> /coc npc name:Ghoul hit_points:950 skills:Claw 60
gm> /npc add name:Body hit_points:950
gm> /gm set who:Body field:unconscious_minutes value:600
"""
FIGHT = "gm> /fight start distance:10 surprise:none\n"

FILLERS = {
    "skill": "pickpocket", "weapon": "colt", "vehicle": "sedan", "item": "knife", "kind": "stimulant", "gun": ".38",
    "actions": "attack", "active": "10", "passive": "10", "loss": "1/1d2", "field": "load", "career": "fence",
}  # fmt: skip
OTHERS = ("target", "targets", "to", "accused", "lawyer", "against", "carrier", "passengers")
# A stimulant does wake the living and not the dead. The others would leave the rest with nobody to work on.
LEFT_OUT = ("heal stimulant", "character retire", "character rename", "npc remove", "npc reveal")
CTHULHU = ("coc", "busters", "firearms")


def _filler(option):
    if option.get("choices"):
        return option["choices"][0]["value"]
    is_text = option["type"] == Kind.string.value
    return FILLERS.get(option["name"], "2") if is_text else max(option.get("min_value", 1), 1)


def _options(game):
    """(command, whether it is the GM's, an option that names someone, the options that must be filled in)"""
    for name, command in sorted(commands(roots(game)), key=lambda pair: pair[0]):
        options = command.get("options", [])
        required = [option for option in options if option["required"]]
        if name in LEFT_OUT or any(option["type"] in (Kind.user.value, Kind.attachment.value) for option in required):
            continue
        for option in options:
            if option["name"] in ("who", *OTHERS) and option["type"] == Kind.string.value:
                filled = {each["name"]: _filler(each) for each in required}
                yield name, command["description"].startswith("GM:"), option["name"], filled


async def _players_see(game, seat, command, values):
    server = game.table.server
    await server.slash(Speaker(seat), command, values)
    assert not server.take_errors()
    return [post.text for post, _ in server.take_posts() if set(post.seen_by) & set(PLAYERS)]


async def _pry(db, script):
    seen = {}
    async with open_game(db) as game:
        await game.play(script)
        for command, for_gm, option, filled in _options(game):
            seat, names = (
                ("p2", ["Ghoul", "Shoggoth"]) if command.startswith(CTHULHU) else ("p1", ["Butler", "Body", "Sniper"])
            )
            for name in [] if for_gm else names[-1:] if option == "who" else names:
                seen[command, option, name] = await _players_see(game, seat, command, filled | {option: name})
    return seen


@pytest.mark.parametrize("scene", ["", FIGHT], ids=["calm", "in a fight"])
async def test_a_player_learns_nothing_by_naming_anyone(tmp_path, scene):
    one = await _pry(tmp_path / "one.db", TABLE + CAST + scene)
    assert len(one) > 100
    assert one == await _pry(tmp_path / "other.db", TABLE + OTHER_CAST + scene)


async def test_no_command_of_the_gms_posts_a_hidden_or_true_name(game):
    await game.play(TABLE + CAST)
    posted = []
    for command, _, option, filled in _options(game):
        for name in ("Ghoul", "Shoggoth") if command.startswith(CTHULHU) else ("Butler", "Sniper"):
            posted += await _players_see(game, "gm", command, filled | {option: name})
    assert len(posted) > 20
    assert [text for text in posted if re.search("Moriarty|Sniper|Shoggoth", text)] == []
