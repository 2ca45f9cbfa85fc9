import re

import pytest

from pulpbot.dice import DiceError, describe, parse, roll, throw

SHEET = {"agility": 70, "physical_power": 55, "luck": -3, "luck_points": 2, "dodge": 9}


class Faces:
    def __init__(self, *faces):
        self.left = list(faces)
        self.sides = []

    def roll(self, sides):
        self.sides.append(sides)
        assert 1 <= self.left[0] <= sides
        return self.left.pop(0)


@pytest.mark.parametrize(
    ("text", "faces", "told"),
    [
        ("1D100", [100], "1d100 (100) = **100**"),
        ("d%", [100], "d% (100) = **100**"),
        ("4dF", [1, 2, 3, 3], "4dF (-1, 0, 1, 1) = **1**"),
        ("D20+3+D6", [20, 6], "d20 (20) + 3 + d6 (6) = **29**"),
        ("1d20 -4", [1], "1d20 (1) - 4 = **-3**"),
        ("30 - 3d6", [6, 6, 6], "30 - 3d6 (6, 6, 6) = **12**"),
        ("1 - 3d6", [1, 2, 3], "1 - 3d6 (1, 2, 3) = **-5**"),
        ("1d6 + 2 * 10", [1], "1d6 (1) + 2 × 10 = **21**"),
        ("1d6x10", [6], "1d6 (6) × 10 = **60**"),
        ("(2d6+1)/2", [3, 3], "(2d6 (3, 3) + 1) ÷ 2 = **3**"),
        ("-1d6/2", [3], "-1d6 (3) ÷ 2 = **-2**"),
        ("d20-2-3", [10], "d20 (10) - 2 - 3 = **5**"),
        ("4d6kh3", [5, 4, 1, 6], "4d6kh3 (5, 4, ~~1~~, 6) = **15**"),
        ("4d6k3", [5, 4, 1, 6], "4d6kh3 (5, 4, ~~1~~, 6) = **15**"),
        ("4d6d1", [5, 4, 1, 6], "4d6dl1 (5, 4, ~~1~~, 6) = **15**"),
        ("2d20kh", [3, 17], "2d20kh1 (~~3~~, 17) = **17**"),
        ("2d20kl1", [3, 17], "2d20kl1 (3, ~~17~~) = **3**"),
        ("4d6dhdl", [5, 4, 1, 6], "4d6dh1dl1 (5, 4, ~~1~~, ~~6~~) = **9**"),
        ("4d6kh3kl1", [5, 4, 1, 6], "4d6kh3kl1 (~~5~~, 4, ~~1~~, ~~6~~) = **4**"),
        ("2d6!", [6, 2, 6, 1], "2d6! (6!, 2, 6!, 1) = **15**"),
        ("d6!>=5", [5, 6, 4], "d6!>=5 (5!, 6!, 4) = **15**"),
        ("2d6kl1!", [6, 2], "2d6kl1! (~~6~~, 2) = **2**"),
        ("2d6ro1", [1, 4, 1], "2d6ro1 (~~1~~, 4, 1) = **5**"),
        ("d6rr<3", [1, 2, 3], "d6rr<3 (~~1~~, ~~2~~, 3) = **3**"),
        ("3d10cs>=8", [8, 7, 10], "3d10cs>=8 (**8**, 7, **10**) = **2**"),
        ("d100<=45", [45], "d100 (45) = **45** ≤ 45: **success**"),
        ("d100<45", [45], "d100 (45) = **45** < 45: **failure**"),
        ("1d20+4>=12", [8], "1d20 (8) + 4 = **12** ≥ 12: **success**"),
        ("1d20+4>=12", [7], "1d20 (7) + 4 = **11** ≥ 12: **failure**"),
        ("d6>d8", [3, 2], "d6 (3) = **3** > 2 [d8 (2)]: **success**"),
        ("d100<=Agility", [70], "d100 (70) = **70** ≤ agility 70: **success**"),
        ("d100<=agility-10", [61], "d100 (61) = **61** ≤ 60 [agility 70 - 10]: **failure**"),
        ("d20+physical power", [1], "d20 (1) + physical power 55 = **56**"),
        ("d6+luck points+luck", [4], "d6 (4) + luck points 2 + luck (-3) = **3**"),
        ("2#d6+1", [3, 4], "d6 (3) + 1 = **4**\nd6 (4) + 1 = **5**"),
        ("2-8", [1, 3], "2-8 as 2d4 (1, 3) = **4**"),
        ("2-9", [8], "2-9 evenly, as 1d8 (8) + 1 = **9**"),
        ("3-24", [8, 8, 8], "3-24 as 3d8 (8, 8, 8) = **24**"),
        ("10-60", [6], "10-60 as 1d6 (6) × 10 = **60**"),
        ("0-9", [1], "0-9 evenly, as 1d10 (1) - 1 = **0**"),
        ("01-00", [100], "1-100 as 1d100 (100) = **100**"),
        ("8-2", [], "8 - 2 = **6**"),
    ],
)
def test_rolls_what_was_written(text, faces, told):
    dice = Faces(*faces)
    assert describe(roll(parse(text, SHEET), dice)) == told
    assert not dice.left


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("d%+dF-d8", [100, 3, 8]),
        ("2-12", [6] * 2),
        ("2-20", [10] * 2),
        ("3-18", [6] * 3),
        ("3-30", [10] * 3),
        ("5-30", [6] * 5),
        ("5-17", [13]),
    ],
)
def test_asks_for_the_right_dice(text, sides):
    dice = Faces(*[1] * len(sides))
    throw(text, dice)
    assert dice.sides == sides


@pytest.mark.parametrize(
    ("untidy", "clean"),
    [
        (" 2 D 6 ", "2d6"),
        ("4d6 kh 3", "4d6kh3"),
        ("4 d 6 d 1", "4d6dl1"),
        ("3d6 ! >= 5", "3d6!>=5"),
        ("2d6 rr < 3", "2d6rr<3"),
        ("1d6 − 1", "1d6-1"),
        ("2–8", "2-8"),
        ("1d6 × 1,000 ÷ 3", "1d6*1000/3"),
        ("d6xd4", "d6*d4"),
        ("2d20khx2", "2d20kh1*2"),
        ("d100\u00a0≤\u202f45%", "d100<=45"),
        ("d100 =< 00", "d100<=100"),
        ("\ufeff1\u200b0d6\r\n", "10d6"),
        ("２Ｄ６＋３", "2d6+3"),
        ("`2d6` punch", "2d6 punch"),
        ("```\n!r 2d6\n```", "2d6"),
        ("/roll dice:`2d6`", "2d6"),
        ("**3d6**.", "3d6"),
        ("2d6 # punch", "2d6, punch"),
    ],
)
def test_untidy_input_reads_like_clean_input(untidy, clean):
    assert parse(untidy) == parse(clean)


@pytest.mark.parametrize("dice", ["1d20+2", "2d6", "2d20kh", "3d6!", "2-8", "d100 ≤ 45", "d20+agility"])
@pytest.mark.parametrize(
    "label",
    [
        *["dodge", "kick", "Reflex", "explosion", "x-ray", "Xavier", "drop kick", "rope", "Khan", "d'Arc", "K.O."],
        *["shot at thug 2", "2nd shot", "hand-to-hand", "(fire)", "dégâts", "`hi` @everyone", "🕵️‍♀️ search"],
    ],
)
def test_a_label_is_kept_as_typed_and_changes_nothing(dice, label):
    plain, labelled = parse(dice, SHEET), parse(f"{dice} {label}", SHEET)
    assert (labelled.expression, labelled.comparison, labelled.label) == (plain.expression, plain.comparison, label)


def test_anything_goes_after_a_hash():
    assert parse("2d6 # +3 with 1d4").label == "+3 with 1d4"


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("(2d6+1+)", "+▸)", "expected dice"),
        ("(2d6", "6▸`", "closing bracket"),
        ("2d6)", "▸)", "closes nothing"),
        ("3d0", "▸0", "1 to 1,000,000 sides"),
        ("3d", "▸d", "sides"),
        ("0d6", "▸0", "no dice"),
        ("1/0", "▸/", "zero"),
        ("1/2d6", "▸/", "1d6/2"),
        ("6d6*1.5", "▸.5", "whole numbers"),
        ("6d6*1,5", "▸,5", "whole numbers"),
        ("2d1!", "▸!", "1,000 dice"),
        ("d6rr<7", "▸rr", "never stop"),
        ("2d6r1", "▸r1", "2d6ro1"),
        ("3d6e", "▸e", "3d6!"),
        ("3d6! >= 5", "▸!", "two things"),
        ("2d6!>=8", "▸!", "No face"),
        ("2d6kh3", "▸kh", "keep 3 of 2"),
        ("8d6 d4", "▸d4", "another die"),
        ("2d6 1d4", "▸1d4", "more dice"),
        ("2d6 3", "▸3", "expected `+`"),
        ("2d6 ^ 2", "▸^", "arithmetic"),
        ("d6²", "▸²", "don't know"),
        ("d20 attack − 5", "▸−", "arithmetic"),
        ("d20 attack - agility", "▸-", "arithmetic"),
        ("2d6 plus 3", "▸plus", "arithmetic"),
        ("2d20+2 kh1", "▸kh1", "modifier"),
        ("d20 adv", "▸adv", "2d20kh"),
        ("4d6 drop lowest", "▸drop", "4d6dl1"),
        ("d100 vs 45", "▸vs", "d100<=45"),
        ("/roll dice:d6 show:gm-only", "▸show", "options"),
        ("d20+charm", "▸charm", "isn't dice"),
        ("3 six-sided dice", "▸six", "no dice"),
        ("2-8+1", "▸2-8", "on its own"),
        ("(2-8)x10", "▸2-8", "on its own"),
        ("d6=1-3", "▸1-3", "not a range"),
        ("d20 attack 5+", "▸+", "arithmetic"),
        ("4d6#6", "▸6", "comes first"),
        ("d6<3<4", "▸<4", "one comparison"),
        ("5000000d1000000", "▸5", "1,000 dice"),
        ("600d6+401d6", "▸6", "1,000 dice"),
        ("2#501d6", "▸2", "1,000 dice"),
        ("d1000001", "▸1", "1,000,000 sides"),
        ("1-1000001", "▸1", "1,000,000 numbers"),
        ("51#d6", "▸51", "50 times"),
        ("(" * 21 + "1" + ")" * 21, "▸(1", "20 deep"),
        ("d6 " + "a" * 498, "▸a`", "500 characters"),
    ],
)
def test_a_refusal_points_at_the_place_and_names_the_cause(text, place, cause):
    with pytest.raises(DiceError, match=re.escape(cause)) as refusal:
        parse(text, SHEET)
    assert place in str(refusal.value)


def test_throw_gives_rules_a_total_and_its_working():
    result = throw("2d4", Faces(3, 1))
    assert (result.total, result.working, result.success) == (4, "2d4 (3, 1)", None)
    with pytest.raises(DiceError, match="single roll"):
        throw("2#2d4", Faces())
