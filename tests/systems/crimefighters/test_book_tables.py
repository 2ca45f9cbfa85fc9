"""The tables over all their faces, against figures copied from Crimefighters (David Cook, Dragon #47)."""

from itertools import product
from types import SimpleNamespace

import pytest

from pulpbot.dice import throw
from pulpbot.systems.crimefighters.combat.aim import Conditions, shot_chance, throw_chance
from pulpbot.systems.crimefighters.explosives.fuses import roll_fuse
from pulpbot.systems.crimefighters.figures.basics import CHARACTERS, COMBAT, ENCOUNTERS, SKILLS, WEAPONS
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.contacts import roll_contacts
from pulpbot.systems.crimefighters.people.wounds import Wounds

LOWEST, HIGHEST = SimpleNamespace(roll=lambda sides: 1), SimpleNamespace(roll=lambda sides: sides)


def faces(*rolled):
    remaining = iter(rolled)
    return SimpleNamespace(roll=lambda sides: next(remaining))


def span(dice):
    return throw(dice, LOWEST).total, throw(dice, HIGHEST).total


def assert_table(bands, read, book):
    """`book` gives each row under its highest face."""
    for face in range(1, max(book) + 1):
        assert read(bands.at(face)) == next(row for highest, row in book.items() if face <= highest), face


def test_attribute_bonus():
    assert_table(CHARACTERS.bonus, lambda row: row.add, {25: 25, 50: 15, 65: 10, 80: 5, 100: 0})


def test_luck():
    book = {50: ("good", 10), 90: ("normal", 0), 100: ("bad", -10)}
    assert_table(CHARACTERS.luck, lambda row: (row.luck, row.to_hit), book)


def test_powers():
    assert " ".join(CHARACTERS.powers) == (
        "Command Confusion ESP Fear Foresight Hypnotism Invisibility Luck Shadow Control Sight"
    )


def test_careers():
    book = (
        "courts chief bookie casino records files motor lab lab FBI fence nightclub nightclub detective detective "
        "detective reporter thug stockbroker taxi"
    )
    for face, word in zip(range(1, 21), book.split(), strict=True):
        assert word in CHARACTERS.careers.at(face).name.split()


def test_hit_location():
    book = {
        20: ("left leg", 0, 0),
        40: ("right leg", 0, 0),
        75: ("abdomen/chest", 2, 0),
        85: ("right arm", 0, 1),
        95: ("left arm", 0, 1),
        100: ("neck/head", 2, 4),
    }
    assert_table(COMBAT.locations, lambda row: (row.name, row.bullet, row.edged), book)


def test_reactions():
    book = {5: "Hostile", 30: "Unfriendly", 70: "Uninterested", 85: "Helpful", 95: "Friendly"}
    assert_table(ENCOUNTERS.reactions, lambda row: row.attitude, book | {99: "Actively friendly", 100: "Heroic"})
    assert [ENCOUNTERS.reactions.at(total).attitude for total in (-74, 120)] == ["Hostile", "Heroic"]
    assert_table(ENCOUNTERS.presence_bonus, lambda row: row.add, {70: 0, 85: 5, 95: 10, 100: 20})


def test_encounters_money_and_blasts():
    assert ENCOUNTERS.one_in == {"crowded": 6, "moderate": 10, "empty": 20}
    distances = {terrain: (*span(row.dice), row.unit) for terrain, row in ENCOUNTERS.terrain.items()}
    assert distances == {"city": (10, 40, "ft"), "woods": (10, 100, "ft"), "open": (10, 100, "yd")}
    assert (span(ENCOUNTERS.surprise_feet), span(CHARACTERS.starting_money)) == ((11, 20), (50, 150))
    assert [(ring.feet, *span(ring.damage)) for ring in COMBAT.explosives["tnt"].rings] == [(5, 1, 10), (15, 1, 6)]


def test_weapons():
    # Reload rate, rounds, shots a second, least and most damage. The BAR's rounds are "variable" in the book.
    assert {n: (w.reload, w.rounds, w.rate, *span(w.damage)) for n, w in WEAPONS.items() if w.is_gun} == {
        "BAR": (1, 20, 2, 2, 12),
        "Beretta": (1, 7, 1, 1, 8),
        "Colt .45": (1, 7, 1, 2, 8),
        "Lee-Enfield": (0.5, 5, 1, 2, 12),
        "Mauser 1912": (0.5, 10, 3, 2, 8),
        "Smith & Wesson .38": (1, 6, 1, 1, 8),
        "Springfield": (0.5, 5, 1, 2, 12),
        "Thompson SMG": (0.5, 50, 3, 2, 9),
        "Webley & Scott Mk VI": (1, 6, 1, 2, 8),
        "Webley .38": (1, 6, 1, 1, 6),
        "Webley .32": (1, 6, 1, 2, 5),
    }
    assert {n: (w.to_hit, w.strike_bonus or span(w.damage)) for n, w in WEAPONS.items() if not w.is_gun} == {
        "Blackjack": (5, 6),
        "Brass knuckles": (5, 2),
        "Switchblade": (5, (2, 5)),
        "Sword cane": (15, (2, 7)),
    }
    assert {name: w.jams_from for name, w in WEAPONS.items() if w.jams_from != 99} == {"Mauser 1912": 95}


def test_skill_costs():
    book = {
        ("mental", 10): "Language, Driving",
        ("mental", 20): "Engine Repair, Lockpicking, Mimicry, Piloting, Sailing, Ventriloquism",
        ("mental", 30): "Demolition, Disguises, Forgery, Safecracking, Stage Magic",
        ("mental", 40): "Astronomy, Botany, Cryptology, Engineering, Oceanography, Zoology",
        ("mental", 60): "Archeological, Chemical, Electrical, Legal, Medical",
        ("agility", 10): "Flips, Juggling, Rope Swings, Vaults",
        ("agility", 20): "Climbing, Hand Over Hand, Stealth",
        ("agility", 30): "Dives, Giant Swings, Sleight of Hand, Tightrope",
        ("agility", 40): "Aerials, Catches, Fencing, Judo",
    }
    costs = {name: price for price, names in book.items() for name in names.split(", ")}
    assert {name: (skill.budget, skill.cost) for name, skill in SKILLS.items()} == costs
    languages = dict.fromkeys(["Astronomy", "Botany", "Zoology", "Legal", "Medical"], 1) | {"Oceanography": 2}
    assert {name: skill.free_languages for name, skill in SKILLS.items() if skill.free_languages} == languages


@pytest.mark.parametrize(
    ("condition", "shifts"),
    [
        ("feet", {29: 0, 30: -5, 57: -5, 60: -10}),
        ("cover", {"none": 0, "25": -10, "50": -25, "75": -35}),
        ("concealment", {"none": 0, "brush": -10, "fog": -10, "smoke": -40, "darkness": -40}),
        ("moving", {True: -30}),
        ("target_moving", {True: -10}),
        ("prone", {True: 10}),
        ("scope", {4: 20}),
        ("hand", {"left": -35}),
    ],
)
def test_missile_modifiers(condition, shifts):
    dan = Character(name="Dan", accuracy_right=65, accuracy_left=30)
    for value, shift in shifts.items():
        assert shot_chance(dan, WEAPONS["Colt .45"], Conditions(**{condition: value})).total == 65 + shift


def test_rifles_successive_shots_wounded_arms_sight_and_throws():
    dan, colt = Character(name="Dan", power="Sight", wounds=Wounds(limbs=["left arm"])), WEAPONS["Colt .45"]
    assert shot_chance(None, WEAPONS["Springfield"], Conditions(accuracy=50, feet=300)).total == 40
    assert shot_chance(dan, colt, Conditions(), earlier_shots=2).total == 30
    assert shot_chance(dan, colt, Conditions(hand="left")).total == 20
    assert shot_chance(dan, colt, Conditions(concealment="darkness")).total == 40
    assert throw_chance(dan, Conditions(moving=True, target_moving=True), lobbed=True).total == -5


def test_a_six_second_fuse_burns_from_one_to_eleven_or_within_a_second_for_an_expert():
    def burns(cut_for, sides, expert):
        return sorted(roll_fuse(faces(*rolled), cut_for, expert) for rolled in product(range(1, sides + 1), (1, 2)))

    assert burns(6, 5, expert=False) == [1, 2, 3, 4, 5, 7, 8, 9, 10, 11]
    assert burns(6, 3, expert=True) == [5, 5, 6, 6, 7, 7]
    assert min(burns(2, 5, expert=False)) == 1


def test_contacts_by_type_of_hero():
    def careers(hero_type, *rolled):
        return [contact.career for contact in roll_contacts(hero_type, faces(*rolled), LOWEST)]

    assert careers("avenger", 14, 6, 3, 20) == ["police detective", "bookie", "taxi driver"]
    assert careers("defender", 3, 11, 20, 1)[3:] == ["assistant to the chief of police"]
    assert [each.rating for each in roll_contacts("pragmatist", LOWEST, faces(1, 2, 3, 4))] == [10, 20, 30, 40]


@pytest.mark.parametrize(
    ("lethal", "bruises", "death", "dead", "minutes_out"),
    [
        (9, 0, "wounds", False, 0),
        (10, 0, "wounds", True, 0),
        (0, 30, "wounds", False, 5),
        (4, 6, "wounds", False, 240),
        (4, 7, "below-zero", True, 0),
    ],
)
def test_the_two_wound_tracks_on_ten_hit_points(lethal, bruises, death, dead, minutes_out):
    wounds = Wounds(lethal=lethal, bruises=bruises)
    wounds.reckon(10, death, LOWEST)
    assert (wounds.dead, wounds.out_for) == (dead, minutes_out * 60)
