import pytest

from tests.patients import hurt, party, setting, sheet, skip

FOCUS = "gm> /power focus who:Dan item:an opal\n"
ASK = "p1> /power foresight question:Is he lying?\n"


@pytest.mark.parametrize(
    ("power", "command"),
    [("Confusion", "confusion others:1"), ("Fear", "fear others:1"), ("Hypnotism", "hypnotism target:Thug 1")],
)
async def test_a_focus_is_needed_unless_the_gm_overrules(game, power, command):
    await game.play(party(power=power))
    assert f"does not have {power}" in await game.refused(f"p2> /power {command}")
    assert "needs a focus" in await game.refused(f"p1> /power {command}")
    assert f"**{power}**" in (await game.play(f"gm> /power {command} who:Dan\ngm> click Do it anyway")).public
    await game.undoes(FOCUS)


async def test_command_doubles_presence_for_thirty_willpower(game):
    await game.play(party(power="Command", presence=30))
    assert "= **70%**" in (await game.undoes("p1> /power command target:Thug 1")).gm
    await game.play("p1> /power command\np1> /power command")
    assert "costs 30 Willpower, and Dan has 12 left" in await game.refused("p1> /power command")


@pytest.mark.parametrize(
    ("faces", "fate"),
    [
        ("81", "is unmoved"),
        ("80 10", "does nothing"),
        ("80 11", "retreats"),
        ("80 15", "retreats"),
        ("80 16 1", "attacks Vera"),
        ("80 17 2", "attacks Thug 2"),
        ("80 18", "acts irrationally"),
    ],
)
async def test_confusion(game, faces, fate):
    await game.play(party(power="Confusion") + FOCUS)
    assert "reaches 10 yd" in await game.refused("p1> /power confusion targets:Thug 1 range:31ft")
    replies = await game.undoes(f"dice {faces}\np1> /power confusion targets:Thug 1")
    assert fate in replies.gm
    assert "72 → 52" in replies.public


async def test_fear_is_paid_once_rolled_for_each_and_wears_off(game):
    await game.play(party(power="Fear") + FOCUS + setting("willpower_left", 41))
    await game.undoes("p1> /power fear targets:thugs")
    await game.play("dice 60 61\np1> /power fear targets:thugs")
    assert [sheet(game, name).effects.frightened for name in ("Thug 1", "Thug 2")] == [True, False]
    assert sheet(game).wounds.bruises == 1
    await game.play(skip("10 min"))
    assert not sheet(game, "Thug 1").effects.frightened


@pytest.mark.parametrize(
    ("rule", "face", "verdict"),
    [
        ("as-written", 10, "strays"),
        ("as-written", 11, "reaches"),
        ("as-written", 71, "reaches"),
        ("as-written", 72, "fails"),
        ("contested", 93, "reaches"),
        ("contested", 94, "fails"),
    ],
)
async def test_esp(game, rule, face, verdict):
    await game.play(party(power="ESP") + f"gm> /game settings mind_powers:{rule}")
    assert f"**{verdict}**" in (await game.play(f"dice {face}\np1> /power esp target:thug1")).gm


async def test_thoughts_reach_only_the_reader(game):
    await game.play(party(power="ESP"))
    replies = await game.play("p1> /power esp target:the clerk\ngm> click Send thoughts\ngm> fill thoughts:Fog")
    assert "Dan senses: *Fog*" in replies.seen_by("p1")
    assert not replies.seen_by("p2")


@pytest.mark.parametrize(("faces", "told"), [("73", "resists"), ("72 10", "**will** be"), ("72 11", "**will not** be")])
async def test_hypnotism(game, faces, told):
    await game.play(party(power="Hypnotism") + FOCUS)
    assert told in (await game.play(f"dice {faces}\np1> /power hypnotism target:Thug 1 deadly:true")).gm


@pytest.mark.parametrize(
    ("truth", "face", "told"), [("Yes", 11, "Yes"), ("Yes", 10, "No"), ("No", 11, "No"), ("No", 10, "Yes")]
)
async def test_foresight_lies_one_time_in_ten_and_answers_once(game, truth, face, told):
    await game.play(party(power="Foresight") + ASK)
    assert f"**{told}**" in (await game.undoes(f"dice {face}\ngm> click {truth}")).public
    await game.play("gm> click Yes")
    assert "no longer waiting" in await game.refused("gm> click No")


async def test_three_questions_an_adventure(game):
    await game.play(party(power="Foresight") + ASK + "gm> click Disallow\n" + ASK * 3 + "gm> /luck roll who:Vera")
    assert "no questions left" in await game.refused(ASK)
    await game.play("gm> /luck roll\ngm> click Do it anyway")
    assert "2 questions left" in (await game.undoes(ASK)).public


@pytest.mark.parametrize(("seconds", "lost"), [(1, 1), (60, 1), (61, 2), (121, 3), (3600, 14)])
async def test_invisibility_costs_each_minute_begun(game, seconds, lost):
    await game.play(party(power="Invisibility") + "p1> /power invisibility\n" + skip(seconds))
    assert (sheet(game).wounds.bruises, sheet(game).effects.invisible) == (lost, lost < 14)


async def test_a_strong_will_sees_the_invisible_and_a_knockout_ends_it(game):
    await game.play(party(power="Invisibility") + setting("willpower", 96, "Thug 1") + setting("willpower", 95, "Vera"))
    assert "Still seen by Thug 1." in (await game.undoes("p1> /power invisibility")).gm
    await game.play("p1> /power invisibility")
    await game.undoes("p1> /power end")
    await game.play(hurt(13, "hand-to-hand"))
    assert not sheet(game).effects.invisible


async def test_shadows_conceal_but_a_false_shadow_does_not(game):
    await game.play(party(power="Shadow Control") + "p1> /power shadow shape:a wolf")
    assert "nothing to end" in await game.refused("p1> /power end")
    await game.undoes("p1> /power shadow")
    await game.play("p1> /power shadow")
    assert (sheet(game).effects.shadowed, sheet(game).willpower_left) == (True, 62)
    assert "Willpower 62/72" in (await game.play("p1> /power status")).seen_by("p1")
