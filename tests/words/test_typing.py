"""Names, amounts and values as people really type them."""

import pytest

from pulpbot.words.names import plain_names
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import clean_name, escape
from pulpbot.words.units import parse_feet, parse_seconds
from pulpbot.world.settables import Settable

NAMES = plain_names(["Thug 1", "Thug 12", "Colt .45", "Zoë O'Hara", "Lockpicking"])


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("Thug 1", ["thug1", " THUG  #1 ", "th 1", "ｔｈｕｇ１"]),
        ("Colt .45", ["colt", ".45", "colt45", "\ufeffColt\u00a0.45"]),
        ("Zoë O'Hara", ["zoe", "zoe o’hara", "ZOE OHARA"]),
        ("Lockpicking", ["lokpicking", "lock picking"]),
    ],
)
def test_a_name_is_found_however_it_is_typed(name, spellings):
    assert {NAMES.pick(typed, "thing") for typed in spellings} == {name}


@pytest.mark.parametrize(("typed", "why"), [("thug", "Which one"), ("thug 2", "no thing"), ("?", "no thing")])
def test_a_doubtful_name_is_never_guessed(typed, why):
    with pytest.raises(Refusal, match=why):
        NAMES.pick(typed, "thing")


def test_distances_and_times():
    thirty_feet = ["10", "10yd", " 10 YARDS. ", "30ft", "30'", "30 feet", "９ yd, 3 ft"]
    assert {parse_feet(typed, "yd") for typed in thirty_feet} == {30}
    assert [parse_feet(typed, "ft") for typed in ("10", "1,000", "point-blank")] == [10, 1000, 0]
    assert {parse_seconds(typed) for typed in ("5400", "90 min", "1h30m", "1.5 Hours", "1 hour and 30 mins")} == {5400}
    assert [parse_seconds(typed) for typed in ("0.2s", "half an hour", "a day")] == [1, 1800, 86400]


@pytest.mark.parametrize(
    ("typed", "feet"),
    [
        *[(typed, 5) for typed in ("5'6\"", "5’ 6”", "5'6", "5 ft 6 in", "5′6″", "five and a half feet")],
        *[(typed, 65) for typed in ("20 m", "20m", "twenty metres")],
        *[("twenty-five yards", 75), ("a hundred feet", 100), ("half a mile", 2640), ("1 1/2 miles", 7920)],
    ],
)
def test_distances_as_people_say_them(typed, feet):
    assert parse_feet(typed, "yd") == feet


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        *[(typed, 90) for typed in ("1½ hours", "1 1/2 h", "an hour and a half", "one and a half hours", "ninety min")],
        *[("two hours", 120), ("¾ hour", 45), ("a quarter of an hour", 15), ("20 m", 20), ("Forty five minutes", 45)],
    ],
)
def test_times_as_people_say_them(typed, minutes):
    assert parse_seconds(typed) == minutes * 60


@pytest.mark.parametrize(
    "typed", ["far", "-5", "10 cubits", "two three", "1/0 yd", "1,5", "1/2", "10-20", "1e3", "9" * 200, "10001"]
)
def test_what_is_not_a_distance(typed):
    with pytest.raises(Refusal, match="distance"):
        parse_feet(typed, "yd")


@pytest.mark.parametrize("typed", ["0", "-3s", "1:30", "soon", "11 years"])
def test_what_is_not_a_time(typed):
    with pytest.raises(Refusal, match="length of time"):
        parse_seconds(typed)


def test_a_dial_takes_a_value_or_a_change():
    money = Settable("money", 10, print, high=2000)
    assert [money.read(typed) for typed in ("12", " $1,200 ", "+2", "− 2", "45%")] == [12, 1200, 12, 8, 45]
    assert [Settable("jammed", False, print).read(typed) for typed in ("YES", " off")] == [True, False]
    for typed, why in [("-11", "goes from 0"), ("2001", "goes from 0"), ("1,5", "whole number")]:
        with pytest.raises(Refusal, match=why):
            money.read(typed)


@pytest.mark.parametrize("typed", ["***", "\u200b", "\uff9e", "x" * 41])
def test_a_name_that_nobody_could_ask_for_is_refused(typed):
    with pytest.raises(Refusal, match="A name"):
        clean_name(typed)


def test_users_text_stays_text():
    assert clean_name("\ufeff Dan \t Fowler\n") == "Dan Fowler"
    assert escape("# ||a|| <@1> [b](c) @here") == "\\# \\|\\|a\\|\\| \\<@1> \\[b\\](c) @\u200bhere"


def test_a_link_still_works_and_what_surrounds_it_is_still_text():
    link = "https://example.org/~pulp/The_Shadow?a_b=1"
    assert escape(f"_see_ {link}_ ({link})") == f"\\_see\\_ {link}\\_ ({link})"
    assert escape(f"[x]({link}) {link}||<@1>") == f"\\[x\\]({link}) {link}\\|\\|\\<@1>"


def test_a_dial_that_play_took_past_its_limit_can_be_moved_back():
    overkilled = Settable("hit_points_left", -7, print, high=3)
    assert (overkilled.shown, overkilled.read("+2")) == ("-7", -5)
