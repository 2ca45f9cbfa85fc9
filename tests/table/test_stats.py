import pytest

from pulpbot.table import stats


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ([6] * 9, "**Too few rolls to judge.**"),
        ([1, 2, 3, 4, 5, 6] * 5, "**Nothing unusual.**"),
        ([6] * 10, "**Very unusual:** the rolls run high."),
        (
            [1, 1, 1, 1, 2, 2, 2, 3, 4, 4],
            "**A little unusual:** the rolls run low. Fair dice stray this far about 1 time in 40.",
        ),
        ([1, 6] * 15, "**Very unusual:** some faces are coming up more than others."),
    ],
)
async def test_verdicts(game, faces, verdict):
    await game.play(f"dice {' '.join(map(str, faces))}\np1> /roll {len(faces)}d6")
    assert (await game.refused("p2> /stats")).startswith(verdict)


async def test_one_player_or_the_table_and_one_die_at_a_time(game):
    await game.play("dice 6 6 2\np1> /roll 3d6kh1\ndice 1 50\np2> /roll d6+d100")
    table = await game.refused("p3> /stats")
    assert "4 rolls of a d6, averaging **3.75** against a fair 3.50" in table
    assert "\n   6    2  0.7 █" in table
    assert "3 rolls of a d6, averaging **4.67**" in await game.refused("p3> /stats user:p1")
    for die in ("D100", "d%", "100", "1d100"):
        assert "\n 41-50    1  0.1 █" in await game.refused(f"p3> /stats die:{die}")
    assert "4 rolls of a d6" in (await game.play("p3> click d6 (4)"))[0].text


async def test_refusals(game):
    assert "no open rolls" in await game.refused("p1> /stats")
    await game.play("p1> /roll d6")
    assert "no open d20 rolls to judge. Try `d6`" in await game.refused("p1> /stats die:d20")
    assert "is not a die" in await game.refused("p1> /stats die:2d6")


async def test_only_the_latest_dice_are_read(game):
    await game.play("p1> /roll 1000d4\n" + "p1> /roll 1000d6\n" * (stats.MOST_DICE // 1000))
    [reply] = await game.play("p1> /stats")
    assert "20,000 rolls of a d6" in reply.text
    assert reply.buttons == ["Show the table"]
