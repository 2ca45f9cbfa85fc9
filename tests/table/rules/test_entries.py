"""What /rules entries say, against the sources' figures and against the rules as they are played."""

import re
from pathlib import Path

import pytest

from pulpbot.systems.catalog import SYSTEMS, TOPICS
from pulpbot.systems.crimefighters.cars.car import feet_a_second
from pulpbot.systems.crimefighters.combat.aim import Conditions, shot_chance
from pulpbot.systems.crimefighters.combat.melee import melee_chance
from pulpbot.systems.crimefighters.figures.basics import WEAPONS
from pulpbot.systems.crimefighters.figures.body import RECOVERY
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.effects import Effects

ROOT = Path(__file__).parents[3]
TEXTS = {topic.entry.title: topic.card.text for topic in TOPICS}
CASE_SECRETS = re.compile(
    r"\b(Magnus|Tsien|Ripton|Welburton|Golden Phoenix|tea (shop|house)|zombie|level:VIII)\b", re.I
)


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)
def test_every_table_is_shown_by_some_entry(system):
    assert {table for topic in TOPICS if topic.system is system for table in topic.entry.tables} == set(system.tables)


def test_nothing_that_players_read_gives_the_sample_case_away():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("data/pulpbot_data/*/help/*.toml")]
    texts = TEXTS | {page.name: page.read_text(encoding="utf-8") for page in pages}
    assert {name: found[0] for name, text in texts.items() if (found := CASE_SECRETS.search(text))} == {}


def test_repairs_read_as_the_books_ranges():
    assert re.findall(r"repair (\$[\d-]+)\n", TEXTS["Crashes"]) == ["$10-40", "$20-120", "$100", "$110-160"]


def test_a_share_of_experience_mentions_help_only_where_it_matters():
    assert (
        "**Defender** captured 200% (100% with help) · killed 0%\n"
        "**Avenger** captured and confessing 100% (0% with help) · killed 100% (0% with help)\n"
        "**Pragmatist** captured 100% · killed 50%\n"
    ) in TEXTS["Awarding experience"]


def test_rough_handling_gives_all_four_of_the_books_risks():
    assert "`50%` TNT, or `5%` packed\n`85%` nitroglycerine, or `40%` packed" in TEXTS["Rough handling"]


def test_the_price_list_agrees_with_what_treatment_charges():
    doctor, hospital = RECOVERY.doctor_fee, RECOVERY.hospital_day
    assert f"**Doctor visit** ${doctor.low} to ${doctor.high}\n" in TEXTS["Prices"]
    assert f"**Hospital stay** ${hospital.low} to ${hospital.high} a day" in TEXTS["Prices"]


@pytest.mark.parametrize(
    ("title", "effects"),
    [("Invisibility", Effects(invisible=True)), ("Shadow Control", Effects(left={"shadowed": 60}))],
)
def test_a_veils_entry_gives_the_penalties_that_attacks_take(title, effects):
    attacker = Character(name="Thug")
    conditions = Conditions().between(attacker, Character(name="Dan", effects=effects))
    shot = shot_chance(attacker, WEAPONS["Colt .45"], conditions).total - attacker.accuracy_right
    blow = melee_chance(attacker, None, conditions).total - attacker.melee
    assert (shot, blow) == (-40, -20)
    assert f"{shot} to shoot" in TEXTS[title]
    assert f"{blow} hand-to-hand" in TEXTS[title]


def test_a_sedan_seats_four_to_six():
    assert "sedan seats 4 to 6" in TEXTS["Vehicles"]


def test_the_sample_case_times_a_race_with_the_train_by_the_rules_own_speeds():
    case = (ROOT / "data/pulpbot_data/crimefighters/cases/editors-envelope.toml").read_text(encoding="utf-8")
    times = {int(mph): float(seconds) for seconds, mph in re.findall(r"(\d\.\d) s at (\d+)", case)}
    assert times == {mph: round(100 / feet_a_second(mph), 1) for mph in (20, 40, 60, 80)}
