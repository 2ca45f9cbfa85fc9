"""What a case does once, and whether the shipped one's fights can be won."""

from pulpbot.systems.crimefighters.cases.reading import shipped_cases
from pulpbot.systems.crimefighters.combat.aim import Conditions, shot_chance
from pulpbot.systems.crimefighters.fight.placing import read_light
from pulpbot.systems.crimefighters.figures.basics import WEAPONS
from pulpbot.words.units import parse_feet
from tests.play import hero

OPEN = "gm> /gm claim\n" + hero(money=0) + "gm> /case start name:envelope\ngm> /case scene\n"


def test_an_average_hero_has_a_fair_shot_as_each_fight_starts():
    fights = [fight for case in shipped_cases().things for scene in case.scenes for fight in scene.fights]
    assert fights
    for fight in fights:
        for cover in ("none", *(cover for name, cover in fight.cover.items() if name != fight.target)):
            feet, light = parse_feet(fight.distance, "ft"), read_light(fight.light)
            conditions = Conditions(accuracy=63, feet=feet, concealment=light, cover=cover)
            assert shot_chance(None, WEAPONS["Colt .45"], conditions).total >= 30, fight.name


async def test_the_table_hears_a_passage_or_a_clue_once_unless_the_gm_insists(game):
    await game.play(OPEN)
    for button in ("Read aloud", "Clue: The note"):
        first = await game.play(f"gm> click {button}")
        assert "already" in await game.refused(f"gm> click {button}")
        assert (await game.play("gm> click Do it anyway")).public == first.public


async def test_one_reward_is_paid(game):
    await game.play(OPEN + "gm> /case close\ngm> click Reward $100")
    for button in ("Reward $100", "Reward $200"):
        assert "has been paid" in await game.refused(f"gm> click {button}")
    assert "**$200**" in (await game.play("gm> /undo\ngm> click Reward $200")).public


async def test_a_closed_cases_buttons_leave_the_next_adventure_alone(game):
    await game.play(OPEN + "gm> /luck roll who:Dan\ngm> /case close\ngm> /luck reveal\ngm> /case start name:envelope")
    for button in ("Reveal luck", "Reward $100"):
        assert "button is old" in await game.refused(f"gm> click {button}")
