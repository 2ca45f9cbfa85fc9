"""/rules leads with the fact that was asked for."""

import re

import pytest

from pulpbot.systems.catalog import SYSTEMS
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.table.rules.search import all_facts
from tests.leaks.test_cases import SPOILERS
from tests.play import assert_no_leak, hero
from tests.questions.scoring import BOOKS, SETS, judge, questions


async def reply(game, typed, seat="p1"):
    return await game.refused(f"{seat}> /rules {typed}")


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.name)
def test_each_set_of_questions_meets_the_targets(path):
    verdicts = [judge(*row) for row in questions(path)]
    answerable = [each for each in verdicts if each.has_answer]
    assert sum(each.is_right for each in answerable) >= 90
    assert len([each.typed for each in answerable if each.is_wrong]) <= 3
    assert sum(each.is_right for each in verdicts if not each.has_answer) >= 16


@pytest.mark.parametrize(
    ("system", "typed", "fact"),
    [
        ("crimefighters", "COLT 45 dmg?!", r"Colt \.45: 2d4 \(2-8\) damage"),
        ("crimefighters", "how many bullets does a colt hold", "holds 7 rounds"),
        ("crimefighters", "how fast do wounds heal", "1 HP every 2 days"),
        ("crimefighters", "what happens when I hit 0 hp", "you are dead if"),
        ("crimefighters", "how do I aim", "No rule in Crimefighters covers aiming"),
        ("crimefighters", "pick a class IV lock", "class IV lock: 45%"),
        ("crimefighters", "lvl 4 safe", "class IV safe: impossible without aids"),
        ("crimefighters", "pistol at 19 yards", "At 19 yd: -5 with a pistol"),
        ("crimefighters", "how much can i carry with pp 47", "144 lb"),
        ("crimefighters", "how high can I jump with str 60, agi 70", "At 130 combined: 6 ft"),
        ("crimefighters", "70 pp 80 agility, how far can I jump", "At 150 combined: 8 ft"),
        ("crimefighters", "long jump, strength + agility = 90", "At 90 combined: 6 ft"),
        ("crimefighters", "60 pp 70 agility 12 ft gap, how far can I jump", "^Springing How far"),
        ("crimefighters", "whats the cost of firing while moving", "while you move is -30"),
        ("crimefighters", "lockpicking cost", "costs 20 points"),
        ("crimefighters", "punch damage at pp 79", "At Physical Power 79: d6"),
        ("crimefighters", "gunfight quickdraw", "Drawing a gun takes 4 seconds"),
        ("crimefighters", "Library Use", "In Cthulhubusters Library Use starts at 25%"),
        ("crimefighters", "shooting while running in cthulhubusters", "In Cthulhubusters .*-20%"),
        ("train", "fall off the roof at 55 mph", "At 55 mph: roof 60 ft, 6d6"),
        ("train", "how do I undo", "/undo takes back"),
    ],
)
def test_the_lead_states_the_fact(system, typed, fact):
    verdict = judge(system, typed, fact)
    assert verdict.is_right, verdict.reply.lead


@pytest.mark.parametrize(
    "typed",
    ["how much is a balancing pole", "how much does a disguise weigh", "wombat hp", "witch damage"],
)
def test_a_fact_that_lacks_the_subject_or_the_kind_of_figure_is_not_stated(typed):
    reply = judge("crimefighters", typed, "NONE").reply
    assert not reply.is_answer, reply.lead


def test_every_fact_is_short_spoils_nothing_and_can_be_worked_out():
    for fact in all_facts():
        system = fact.topic.system
        assert len(fact.text) <= 300, fact.text
        assert not re.search(SPOILERS, " ".join([fact.text, *fact.phrasings]), re.IGNORECASE)
        if fact.yours:
            figures = system.sheet_figures(Character(name="Dan")) or system.sheet_figures(Investigator(name="Gem"))
            assert re.search(r"\d|none", fact.yours.format_map(figures))
    assert {(fact.topic.system.id, fact.worked) for fact in all_facts() if fact.worked} == {
        (system.id, name) for system in SYSTEMS for name in system.worked
    }


def test_every_suggested_answer_leads_back_to_itself():
    book = BOOKS["crimefighters"]
    for fact in all_facts():
        if fact.text and not fact.house:
            assert book.find(book.answer_label(fact)).facts == [fact], fact.text


async def test_every_command_that_a_fact_names_is_real(game):
    commands = {command.qualified_name for command in game.table.bot.tree.walk_commands()}
    groups = {name.split()[0] for name in commands if " " in name}
    for fact in all_facts():
        for root, part in re.findall(r"`/([\w-]+) ?([\w-]*)", fact.text):
            assert (f"{root} {part}".strip() if root in groups else root) in commands, fact.text


async def test_autocomplete_offers_the_answer_as_the_question_is_typed(game):
    offered = (await game.play("p1> complete /rules topic:how long to dra")).seen_by("p1")
    assert "Drawing a gun takes 4 seconds" in offered


async def test_it_says_what_a_rule_means_for_the_asker_and_keeps_that_from_the_table(game):
    await game.play(hero())
    assert "**Dan:** 47 yd" in await reply(game, "how far can i throw a grenade")
    shown = (await game.play("p1> click Show the table")).public
    assert "Physical Power minus 10 yards" in shown
    assert "47 yd" not in shown
    assert "Dan" not in await reply(game, "how far can i throw a grenade", "p2")


async def test_house_rules_apply(game):
    await game.play("gm> /gm claim\ngm> /game settings death:below-zero")
    answer = await reply(game, "what happens at 0 hp")
    assert "**dead below 0**" in answer
    assert "Lethal wounds reach hit points" not in answer
    await game.play("gm> /weapon add name:Luger kind:pistol damage:1d8+3 rounds:8")
    answer = await reply(game, "luger dmg")
    assert "1d8+3 damage" in answer
    assert "No rule" not in answer


async def test_a_heros_figures_leave_out_luck_and_poison():
    script = f"""
        gm> /gm claim
        {hero()}
        {{secret}}
        p1> /rules chance to hit in melee
        p1> /rules what do I roll to shoot
        p1> /rules good luck bonus
        p1> /rules chance to survive poison
    """
    await assert_no_leak(
        script,
        "gm> /luck set who:Dan value:good",
        "gm> /luck set who:Dan value:bad\ngm> /hazard poison target:Dan onset:10 min",
    )


async def test_an_investigators_figures_leave_out_a_secret_loss():
    script = """
        gm> /gm claim
        p1> /coc investigator name:Gem
        dice 100
        gm> /coc sanity who:Gem loss:0/{secret} secret:true
        p1> /rules starting sanity
    """
    await assert_no_leak(script, "1", "3")
