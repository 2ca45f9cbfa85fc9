"""Shopping, luck, reactions and checks, as a newcomer tries them."""

from pulpbot.systems.crimefighters.figures.basics import SKILL_GISTS, SKILLS
from tests.play import hero

GM = "gm> /gm claim\n"
THUGS = "gm> /npc add name:Thug count:2 willpower:90\n"


async def test_skills_that_cost_too_much_together_are_refused_together(game):
    await game.play(GM + hero())
    refusal = await game.refused("p1> /character learn skill:judo, fencing")
    assert "Judo and Fencing cost 80 agility points, and Dan has 70 left. Nothing was bought." in refusal
    assert "learns **Judo** (40)." in (await game.play("p1> /character learn skill:judo, Judo")).public


def test_every_skill_has_a_line_that_fits_a_menu():
    assert SKILL_GISTS.keys() == SKILLS.keys()
    assert max(len(f"60 points · {gist}") for gist in SKILL_GISTS.values()) <= 100


async def test_the_weapon_menu_charges_and_the_better_hand_shoots(game):
    await game.play(GM + hero(money=90, accuracy_left=75, accuracy_right=48) + "p1> click Pick a weapon")
    assert "costs $100, and Dan has $90" in await game.refused("p1> select Thompson SMG")
    assert "Dan has $70" in (await game.play("p1> select Colt .45")).public
    assert "Dan has $70" in (await game.play("p1> select Blackjack")).public
    assert "Accuracy Left **75%**" in (await game.play("dice 90\np1> /shoot")).public
    chosen = await game.play("p1> /character equip weapon:colt hand:right\ndice 90\np1> /shoot")
    assert "Accuracy Right **48%**" in chosen.public


async def test_the_start_of_a_word_with_a_price_is_something_else(game):
    await game.play(GM + hero(money=90))
    assert "pays **$2**: pick." in (await game.play("p1> /money buy item:pick price:2")).public


async def test_a_reaction_counts_each_heros_presence_and_names_the_stranger(game):
    await game.play(GM + hero(presence=99) + THUGS)
    for typed, whose in {
        "": "Reaction",
        "who:Thug 1": "Thug 1's reaction",
        "stranger:a cop": "a cop's reaction",
    }.items():
        told = (await game.play(f"dice 50\ngm> /react {typed}")).gm
        assert f"{whose} to Dan:" in told
        assert "Presence 99 +20 = **70**" in told
    both = (await game.play(hero("p2", "Vera", presence=5) + "dice 70\ngm> /react")).gm
    assert "Reaction to Dan:" in both
    assert "Reaction to Vera:" in both


async def test_unrevealed_luck_is_not_rolled_over_unasked(game):
    await game.play(GM + hero() + "gm> /luck set who:Dan value:bad")
    for command in ("/luck roll", "/luck roll who:Dan", "/case start name:envelope"):
        assert "has not been revealed" in await game.refused(f"gm> {command}")
    assert "**good**" in (await game.play("dice 1\ngm> click Do it anyway")).gm


async def test_luck_that_is_over_is_over(game):
    await game.play(GM + hero() + "p1> /character equip colt\ngm> /npc add name:Sniper hidden:true")
    revealed = await game.play("gm> /luck set who:Dan, Sniper value:good\ngm> /luck reveal")
    assert "Sniper" not in revealed.public
    assert "The table is not told" in revealed.gm
    assert "rolled 90" in (await game.play("dice 90\np1> /shoot")).public
    assert "no luck to reveal" in await game.refused("gm> /luck reveal")


async def test_the_gm_answers_a_search_or_a_long_shot_once(game):
    await game.play(GM + hero() + "p1> /check skill:search\ngm> click 10%")
    assert "already been answered" in await game.refused("gm> click Nothing there")
    assert "finds nothing" in (await game.play("gm> /undo\ngm> click Nothing there")).gm
    await game.play("p1> /luck try idea:a hay cart\ngm> click 25%")
    assert "already been answered" in await game.refused("gm> click 2%")


async def test_a_check_that_is_only_partly_understood_is_refused(game):
    await game.play(GM + hero(mental_aptitude=150) + "p1> /character learn stealth, safecracking, french, vaults")
    refusals = {
        "Agility/2": "an attribute",
        **dict.fromkeys(["Stealth/2", "Stealth -10", "stealth x2", "Language/2", "Safecracking 4"], "as an option"),
        "Stealth in the dark": "no skill called",
        "German": "does not speak German",
        "Vaults modifier:-10": "no chance for `modifier`",
        "Safecracking details:no drill": "no detail called",
    }
    for typed, cause in refusals.items():
        assert cause in await game.refused(f"p1> /check skill:{typed}"), typed
    assert "acid" not in (await game.play("p1> /check skill:Safecracking details:a drill")).public
    assert "native speaker" in (await game.play("dice 1\np1> /check skill:french")).gm


async def test_other_words_that_would_be_dropped_are_refused(game):
    await game.play(GM + hero())
    assert "`track`" in await game.refused("gm> /hazard damage target:Dan amount:2d6 bruises")
    assert "two skills" in await game.refused("p1> /character learn skill:medical judo")
    assert "for knives" in await game.refused("p1> /character equip weapon:colt count:2")


async def test_only_the_gm_puts_a_number_in_place_of_an_npcs(game):
    await game.play(GM + hero(power="ESP", willpower=99) + THUGS + "p1> /character learn sleight of hand")
    for command in (
        "/presence target:Thug 1 willpower:1",
        "/power esp target:Thug 1 willpower:1",
        "/check skill:pickpocket target:Thug 1 target_agility:1",
    ):
        assert "has a sheet" in await game.refused(f"p1> {command}"), command
    assert "could be" in await game.refused("p1> /power esp target:thug willpower:1")
    assert "Only the GM" in await game.refused("p1> /drive crash sedan speed:90 passengers:Thug 1")
    assert "Willpower 1 " in (await game.play("gm> /presence who:Dan target:Thug 1 willpower:1")).gm
