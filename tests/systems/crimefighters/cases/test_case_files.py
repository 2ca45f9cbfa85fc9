"""Writing a case by hand, and getting it wrong."""

import pytest

from pulpbot.systems.crimefighters.cases.reading import MOST_BYTES, check_names, read_case, shipped_cases
from pulpbot.words.refusal import Refusal
from tests.cases import PARTY, TEMPLATE, start_line

TABLE = '[[scene.table]]\nname = "T"\ndice = "d6"\nrows = [{low=1, high=2, text="a"}, {low=4, high=6, text="b"}]'


def test_every_name_in_a_shipped_case_leads_somewhere():
    assert shipped_cases().things
    for case in shipped_cases().things:
        check_names(case)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEMPLATE.replace("\n", "\r\n"),
        TEMPLATE.replace('"fog"', '" Fog "').replace("level = 3", 'level = "iii"').replace("10 yd", "30 Feet"),
        TEMPLATE.replace('"Fog rolls off the', '"""\nFog rolls off\n   the').replace('warehouse."', 'warehouse.\n"""'),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert read_case(saved.encode()) == read_case(TEMPLATE.encode())


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('"Trouble at Pier Nine"', "“Trouble”", "**Line 1, column 9**: Invalid value. Expected TOML"),
        ("chance = 30", "chance = 130", "“The pier”, roll 1 “He hears them”, chance**: expected less than or equal to"),
        ("chance = 30", 'chance = "30%"', "chance**: expected a whole number"),
        ("chance = 30", "chanse = 30", "chanse**: no such field was expected"),
        ("level = 3", "", "level**: this is needed"),
        ("level = 3", "level = 11", "level**: expected a class from 1 to 10"),
        ("{2d6}", "{lots}", "success**: expected dice such as"),
        ('"fog"', '"purple"', 'light**: expected "clear", "darkness"'),
        ('then = "Caught"', 'then = "Cot"', "then**: expected the name of something in this scene, and there is no"),
        ('unless = "Alarm raised"', 'unless = "Bell"', "expected the name of a flag"),
        ("{ Watchman", "{ Cook", "cover**: expected the name of someone in the cast"),
        ("Warehouse door", "caught", "given twice"),
        ('name = "Watchman"', 'name = "Everyone"', "cast 1 “Everyone”, name**"),
        ("[[flag]]", "[flag]", "flag**: expected a list"),
        ("[[scene.lock]]", f"{TABLE}\n[[scene.lock]]", "rows**: 4-6 does not follow on from 1-2"),
    ],
)
def test_a_mistake_is_named(right, wrong, said):
    with pytest.raises(Refusal) as refusal:
        read_case(TEMPLATE.replace(right, wrong).encode())
    assert said in str(refusal.value)


async def test_a_bad_file_loads_nothing(game, tmp_path):
    await game.play(PARTY)
    for content, said in [
        (TEMPLATE + '[[cast]]\nname = "Cook"\nweapons = "Ray gun"', "cast “Cook”, weapons"),
        (TEMPLATE.encode("utf-16"), "expected UTF-8"),
        ("#" * (MOST_BYTES + 1), "256 KB"),
        ("a = " + "[" * 5000, "nests too deep"),
        ("", "title**: this is needed"),
    ]:
        assert said in await game.refused(start_line(tmp_path, content))


async def test_the_template_plays_after_its_file_is_gone(game, tmp_path):
    await game.play(PARTY + start_line(tmp_path, TEMPLATE.replace("Forty", "@everyone *Forty*")))
    (tmp_path / "case.toml").unlink()
    replies = await game.play("restart\ngm> /case scene\ngm> click Clue\ndice 30 3 4\ngm> click Roll\ngm> click Fight")
    assert "@\u200beveryone \\*Forty\\* crates" in replies.public
    assert "He comes to look, in 7 seconds." in replies.gm
    assert "Range 10 yd · fog" in replies.public
    assert "**Watchman** · unhurt · half cover" in replies.public
