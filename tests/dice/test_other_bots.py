"""Habits brought from other dice bots are asked about, and never rolled as something else."""

import pytest

from pulpbot.dice import DiceError, parse
from pulpbot.dice.foregone import refuse_foregone


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        *[(text, "`2d6 # fire`") for text in ("2d6 ! burning oil", "4d6 k3 ! Strength", "d20 ! 2nd try")],
        *[(f"5d6 {tail}", "`#`") for tail in ("ie", "i", "i1", "KM3", "km 3", "adv1", "b", "b1", "nr", "ul", "s fire")],
        *[(f"2d20 {tail}", "`2d20kh`") for tail in ("highest", "best", "take lower")],
        *[(f"d20 {tail}", "`show:gm-only`") for tail in ("secret", "(private)", "GM")],
        ("3d6 reroll ones", "`2d6ro1`"),
        ("2d6 plus one", "`2d6+3 punch`"),
        ("0/1d6", "`/coc sanity`"),
        ("3d6 ir2", "`3d6rr<=2`"),
        ("3d6 rg5", "`3d6ro>=5`"),
        ("5d10 tl4", "`5d10cs<=4`"),
        ("1d20+2 p", "`show:only-me`"),
        ("3 d20+3", "`3#d20+3`, or one, `3d20+3`"),
        ("+d20", "`2d20kh`"),
        ("-d20+3", "`2d20kl`"),
        ("+d%", "`2d%kh`"),
        ("1d20cs>19+5", "`1d20+5`"),
        ("2d20khcs>=19", "`1d20+5`"),
        ("6d10>5", "`6d10cs>=5`"),
        ("6d10>7", "`6d10cs>=7`"),
        ("5d6<2", "`5d6cs<=2`"),
        *[(text, "brackets") for text in ("2d6>1", "2d6>12", "d20+15>=12", "d6=7", "d8-d4<8", "3d6cs>4>3")],
    ],
)
def test_is_asked_about(text, offered):
    with pytest.raises(DiceError) as refusal:
        refuse_foregone(parse(text))
    assert offered in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        *[(text, "") for text in ("3d6!", "3d6 !", "3d6 ! kh2", "3d6 ! + 1", "10d10cs>=8", "1d10cs>=8", "2 d6")],
        *[(text, "") for text in ("2d6>7", "2d6>11", "d6=6", "3d6<=5", "d100<=00", "(6d10)>5", "4d6kh1>4", "4dF>=1")],
        *[(text, "") for text in ("d100<=agility", "d20+agility>=12", "(d6!)>9", "-1d20+3")],
        *[(f"2d6! {label}", label) for label in ("fire", "dmg", "hp", "a punch", "I shoot", "thug2", "iron bar")],
    ],
)
def test_our_own_notation_keeps_its_meaning(text, label):
    request = parse(text, {"agility": 120})
    refuse_foregone(request)
    assert request.label == label


async def test_a_foregone_roll_is_refused_but_has_odds(game):
    assert "`6d10cs>=5`" in await game.refused("p1> /roll 6d10>5")
    assert "100%" in (await game.play("p1> /odds 6d10>5")).seen_by("p1")
