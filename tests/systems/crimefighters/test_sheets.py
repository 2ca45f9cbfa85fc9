import re

from tests.play import hero

PHONE_LINE = 38


async def test_a_sheets_numbers_take_five_lines_of_a_phone(game):
    await game.play(hero())
    sheet = (await game.play("p1> /character sheet")).seen_by("p1")
    numbers = re.split(r"\n(?=Contacts)", sheet.replace("*", ""))[0].splitlines()[1:]
    assert len(numbers) == 5
    assert max(map(len, numbers)) <= PHONE_LINE


async def test_a_new_hero_with_a_power_can_ask_what_it_does(game):
    assert "About Fear" in (await game.play(hero(power="Fear"))).buttons
    assert "`/power fear` takes a focus" in (await game.play("p1> click About Fear")).seen_by("p1")


async def test_the_screen_leaves_out_only_what_is_ordinary(game):
    await game.play("gm> /gm claim\n" + hero() + "gm> /npc add name:Thug")
    assert "Willpower" not in (await game.play("gm> /gm screen")).gm
    await game.play("gm> /npc add name:Boss willpower:90\np1> /presence")
    screen = (await game.play("gm> /gm screen")).gm
    assert "Willpower 90" in screen
    assert "Willpower 52/72" in screen


async def test_a_numbered_contact_is_not_run_into_his_rating(game):
    await game.play("gm> /gm claim\n" + hero() + "gm> /contact add career:coroner who:Dan rating:20\n" * 2)
    assert "coroner 20%, coroner 2: 20%" in (await game.play("gm> /gm screen")).gm
