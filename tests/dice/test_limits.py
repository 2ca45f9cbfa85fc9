import random
import re

import pytest

from pulpbot.dice import DiceError, describe, parse, roll
from pulpbot.dice.source import FairDice, RecordedDice


class TopFaces:
    def roll(self, sides):
        return sides


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1000d6", 6000),
        ("1000d1000000", 10**9),
        ("(" * 20 + "d6" + ")" * 20, 6),
        ("1+" * 249 + "d6", 255),
        ("+".join(["d9"] * 167), 1503),
        ("50#20d1000000kh19", 19_000_000),
        ("50#-1000000*d1000000<=" + "1+" * 200 + "1", -(10**12)),
    ],
)
def test_the_largest_rolls_fit_a_message_with_every_total(text, total):
    request = parse(text)
    told = describe(roll(request, TopFaces()))
    assert len(told) <= 1500
    assert [f"**{total}**" in line for line in told.split("\n")] == [True] * request.repeats


@pytest.mark.parametrize(
    ("text", "times", "cause", "drawn"),
    [
        ("10#d6", 6, "50 times", 0),
        ("d6", 0, "50 times", 0),
        ("501d6", 2, "1,000 dice", 0),
        ("d6!", 1, "1,000 dice", 1000),
        ("d6rr6", 1, "1,000 dice", 1000),
        ("10d6ro6+11d6ro6", 25, "1,000 dice", 22 * 42 + 34),
        ("6/(d6-6)", 1, "zero", 1),
        ("d1000000*d1000000*2", 1, "1,000,000,000,000", 2),
    ],
)
def test_limits_cover_the_whole_call(text, times, cause, drawn):
    dice = RecordedDice(TopFaces())
    with pytest.raises(DiceError, match=cause):
        roll(parse(text), dice, times)
    assert len(dice.rolled) == drawn


def test_times_multiplies_repeats():
    assert len(roll(parse("10#20d6"), TopFaces(), times=5)) == 50


PIECES = [
    *["d6", "2d20", "4dF", "d%", "300d6", "1", "2", "0", "00", "45", "1,000", "9" * 12, "agility", "kick", "@everyone"],
    *["kh", "kl", "dl", "dh", "ro", "rr", "cs", "<=", ">=", "/roll", "```", "**", "\\", "\ud800"],
    *"++--**//(())    dkrex!<>=#%.,:`\n\0\u200b\u00a0−×≤２İß²½٣_~|",
]


def test_any_text_gives_a_result_or_a_safe_refusal():
    generator = random.Random(1)
    dice = FairDice(generator)
    rolled = 0
    for _ in range(20_000):
        pieces = generator.choices(PIECES, k=generator.choice([1, 2, 3, 4, 6, 12, 200]))
        text = generator.choice(["", "3d6", "50#2d6", "d100 "]) + "".join(pieces)
        try:
            results = roll(parse(text, {"agility": 70}), dice)
        except DiceError as refusal:
            message = str(refusal)
        else:
            rolled += 1
            told = describe(results)
            assert len(told) <= 1500, text
            assert "*" not in told.replace("**", ""), text
            assert all(f"**{r.total}**" in line for r, line in zip(results, told.split("\n"), strict=True)), text
            continue
        assert len(message.encode()) < 1000, text
        assert "@" not in message, text
        assert re.fullmatch(r"[^`*_~|\\]*(`[^`\n]+`[^`*_~|\\]*)+", message), text
    assert 1000 < rolled < 19_000


def test_arithmetic_agrees_with_python():
    generator = random.Random(2)

    def expression(depth):
        if not depth:
            return generator.choice(["d6", "3", "10", "-2"])
        text = expression(depth - 1) + generator.choice(["+", " - ", "*", "/4+"]) + expression(depth - 1)
        return f"({text})" if generator.random() < 0.4 else text

    for _ in range(500):
        text = "d6+" + expression(3)
        assert roll(parse(text), TopFaces())[0].total == eval(text.replace("d", "").replace("/", "//")), text
