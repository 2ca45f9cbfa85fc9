"""Each script is played with different secrets. All that the players can obtain must stay the same."""

import pytest

from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.world.sheets import Sheet
from tests.play import assert_no_leak, hero

START = f"gm> /gm claim\n{hero()}p1> /character equip colt\ngm> /npc add name:Thug hit_points:30\n"
PRYING = """
p1> /character sheet
p1> click Show the table
p2> /character list
p2> /npc list
p2> /character sheet who:Thug
p1> complete /shoot target:
p1> complete /gm set who:Dan field:
p1> /gm screen
p1> /gm inbox
p1> /luck show
p1> /roll d1000
gm> /gm screen
"""
HIT_POINTS = f"""{START}
gm> /gm set who:Thug field:hit_points value:{{secret}}
dice 10 50 3 3 100
p1> /shoot target:Thug
gm> /undo
dice 10 50 3 3 100
p1> /shoot target:Thug
{PRYING}"""


async def test_luck():
    script = f"""{START}
    gm> /luck set who:Dan value:{{secret}}
    dice 55 10 1 1 90 99
    p1> /shoot target:Thug shots:3
    gm> /undo
    dice 50
    p1> /shoot modifier:-65
    p1> /luck try idea:a hay cart
    gm> click 5%
    p1> /tnt light fuse:20
    dice 90 2 2
    p1> /tnt throw range:10
    {PRYING}"""
    await assert_no_leak(script, "good", "normal", "bad")


async def test_a_fuse_even_once_it_is_overdue():
    script = f"""{START}
    dice {{secret}} 2
    p1> /tnt light fuse:6
    p1> /tnt throw target:Thug range:10
    p1> click Wait for the blast
    gm> /time pass 6s
    gm> click Wait 1 s
    gm> /undo
    {PRYING}"""
    await assert_no_leak(script, "2", "5")


async def test_contact_ratings():
    script = f"""{START}
    dice 3 14 17 1 {{secret}}
    {hero(name="Vera", money=100)}
    p1> complete /gm set who:Vera field:contact
    {PRYING}"""
    await assert_no_leak(script, "1 2 3 4", "4 4 1 1")


async def test_hidden_npcs():
    script = f"""{START}
    gm> {{secret}}
    p1> complete /shoot target:t
    p1> complete /npc reveal who:
    p1> complete /npc remove who:Dan, t
    p1> /shoot target:Tsien
    p1> /shoot target:Tsein
    p1> /shoot target:thug 2
    p1> /shoot who:Tsien
    p1> /presence target:Tsien
    p1> /character sheet who:Tsien
    p1> /tnt light fuse:60
    p1> /tnt throw target:Tsien
    gm> /npc add name:Thug count:2
    {hero("p2", "Tsien")}
    p2> /character rename name:Thug 4
    {PRYING}"""
    await assert_no_leak(
        script, "/npc list", "/npc add name:Tsien hidden:true", "/npc add name:Thug count:3 hidden:true"
    )


async def test_an_npcs_true_name_and_scores():
    script = f"""{START}
    gm> /npc add name:Butler weapon:beretta {{secret}}
    dice 5 10 2
    gm> /shoot who:Butler target:Dan
    p1> /presence target:Butler
    p1> /character sheet who:Tsien
    {PRYING}"""
    await assert_no_leak(script, "accuracy:20 willpower:10", "accuracy:90 willpower:99 true_name:Tsien")


async def test_npc_hit_points():
    await assert_no_leak(HIT_POINTS, "9", "40")


async def test_whether_a_fallen_npc_is_dead():
    script = f"""{START}
    gm> /gm set who:Thug field:hit_points value:{{secret}}
    dice 10 50 3 3 1
    p1> /shoot target:Thug
    {PRYING}"""
    await assert_no_leak(script, "8", "16")


async def test_the_leak_test_catches_a_planted_leak(monkeypatch):
    monkeypatch.setattr(Character, "looks", property(lambda npc: "bloodied" if npc.hit_points_left < 5 else "hurt"))
    with pytest.raises(AssertionError) as caught:
        await assert_no_leak(HIT_POINTS, "9", "40")
    assert "obtained == " in str(caught.traceback[-1].statement)


async def test_the_leak_test_refuses_a_secret_that_was_never_in_play():
    with pytest.raises(AssertionError, match="never in play"):
        await assert_no_leak("gm> /gm claim\n# {secret}", "a", "b")


def test_a_hidden_name_cannot_slip_into_a_message():
    assert f"{Sheet(name='Tsien', hidden=True)}" == "Someone unseen"
