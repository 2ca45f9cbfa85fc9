"""A case gives away nothing until the GM chooses."""

import re

import pytest

from tests.cases import ENVELOPE, MAPPED, PARTY, ROOT, TEMPLATE, start_line
from tests.play import assert_no_leak

PRYING = """
p1> /npc list
p1> /case scene name:pier
p1> /case clue name:manifest
p1> complete /case scene name:p
p1> complete /case clue name:m
p1> complete /shoot target:w
p1> /character sheet who:Watchman
p1> /character sheet who:Doyle
p1> /log export
"""
SPOILERS = "tsien|magnus|ripton|portmander|welburton|washbark|golden phoenix|tea (shop|house)|drugged kni"
MANUAL = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("cogs/pulpbot_cogs/*.py")),
    *sorted(ROOT.glob("data/pulpbot_data/*/help/*.toml")),
    *sorted(ROOT.glob("data/pulpbot_data/*/rules/*.toml")),
]


@pytest.mark.parametrize("path", MANUAL, ids=lambda path: path.name)
def test_the_manual_spoils_nothing(path):
    assert not re.search(SPOILERS, path.read_text(encoding="utf-8"), re.IGNORECASE)


async def test_players_cannot_tell_what_is_in_the_file(tmp_path):
    other = TEMPLATE.replace("Watchman", "Cook").replace("Doyle", "Ames").replace("The pier", "The yard")
    other = other.replace("manifest", "ledger") + '[[cast]]\nname = "Dan"\ncount = 3'
    starts = [start_line(tmp_path, text, f"{place}.toml") for place, text in enumerate([TEMPLATE, other])]
    await assert_no_leak(PARTY + "{secret}gm> /case scene\ngm> click Roll\ngm> click Who is here" + PRYING, *starts)


async def test_scenes_rolls_and_flags_leave_no_trace():
    await assert_no_leak(
        ENVELOPE + "{secret}\ngm> /time pass amount:5s" + PRYING,
        "",
        "gm> /case scene\ndice 1\ngm> click Roll",
        "gm> /case scene name:tsien\ngm> click Set no",
    )


async def test_the_buzzer_is_silent():
    script = "gm> /case scene name:betting\ngm> click Fight\n{secret}\ngm> /time pass amount:14s\np1> /fight status"
    await assert_no_leak(ENVELOPE + script + PRYING, "", "dice 1 1 1\ngm> click Start", "dice 6 6 6\ngm> click Start")


async def test_a_drugged_knife_looks_like_any_other():
    script = """
        gm> /case scene name:meeting room
        {secret}
        gm> click Fight
        gm> /fight set range:0
        gm> /time pass amount:6s
        gm> /fight declare actions:stab Dan who:Tough 1
        dice 1 50 1
        gm> /fight next
    """
    await assert_no_leak(ENVELOPE + script + PRYING, "", "gm> click Set no")


async def test_whether_the_drug_took_hold_is_the_gms():
    script = "gm> /case scene name:meeting room\ngm> click Drug\ndice {secret}\ngm> select Dan\np1> /character sheet"
    await assert_no_leak(ENVELOPE + script + "\ngm> /time pass amount:3h" + PRYING, "1", "100 1 1")


async def test_closing_reveals_no_roll_by_itself():
    script = "gm> /case scene\ndice {secret}\ngm> click Roll\ngm> /case close\ngm> click Secret rolls"
    await assert_no_leak(ENVELOPE + script + PRYING, "1", "99")


async def test_a_maps_hidden_cast_locks_and_unseen_rooms_leave_no_trace(tmp_path):
    others = [
        MAPPED.replace('Watchman = "J2"', 'Watchman = "D3"'),
        MAPPED.replace('door = "F4"', ""),
        MAPPED.replace("#.22..#", "#33#..#").replace("crates", "guns").replace('Pier Nine"\n', 'Gun store"\n'),
    ]
    # The title is public.
    others = [each.replace("at Gun store", "at Pier Nine") for each in others]
    starts = [start_line(tmp_path, text, f"{place}.toml") for place, text in enumerate([MAPPED, *others])]
    script = "p1> /character learn skill:Lockpicking\ngm> /case scene\ngm> click Bring the heroes\n"
    script += "gm> click Open\ngm> click Read aloud\n"
    script += "p1> /map show\np1> complete /map set name:"
    await assert_no_leak(PARTY + "{secret}" + script + "\np1> /map place who:Dan at:J2" + PRYING, *starts)
