"""Who a name means, in casts whose names are easily confused."""

import random
import re
from dataclasses import dataclass

import pytest

from pulpbot.words.people import People, label
from pulpbot.words.refusal import Refusal
from tests.play import hero

SIMILAR = re.split(
    r"[|\n] *",
    """Ben Carter|Bob|Ben|Benny|Jon|Lefty Jones|Thug|Thug 2|Thug 12|Thug Boss|Thug A|Thug B|Carla|Carlo|Carlos|Smith
    Smith, Jr.|Bonnie|Clyde|Bonnie and Clyde|Dr. Zorn|Zorn|Guard 🔵|Guard 🔴|राम|रमा|ハン|パン|Søren O’Hara|Dan|Dana
    Dan Vera|Vera|William|Kid Williams|Doorman|Harry|Barry|Man|Men's tailor|Андрей|Андреи""",
)


@dataclass
class Someone:
    name: str
    hidden: bool = False
    true_name: str = ""
    is_npc: bool = True
    allegiance: str = "foes"


def casts(count=60):
    rng = random.Random(13)
    for _ in range(count):
        yield rng, [Someone(name, hidden=rng.random() < 0.3) for name in rng.sample(SIMILAR, 14)]


def people(*names):
    return People([Someone(name) for name in names], for_gm=True)


def test_a_whole_name_finds_its_owner_whoever_else_is_there():
    for rng, cast in casts():
        everyone = People(cast, for_gm=True)
        for person in cast:
            typed = rng.choice(
                [person.name, person.name.upper(), f"  {person.name.lower()} ", label(person, True, True)]
            )
            assert (everyone.matches(typed), everyone.group(typed)) == ([person], [])


def test_no_part_of_a_name_finds_someone_hidden():
    for _, cast in casts():
        everyone = People(cast, for_gm=True)
        for name in SIMILAR:
            for typed in {name[:2], name[:-1], *name.split()}:
                hidden = [person for person in everyone.matches(typed) if person.hidden]
                assert all(everyone.called(typed) == [person] for person in hidden)


def test_a_list_is_read_as_the_people_in_it():
    for rng, cast in casts():
        chosen = [person.name for person in rng.sample(cast, 3)]
        assert People(cast, for_gm=True).split(rng.choice([", ", ";", " ,  "]).join(chosen)) == chosen


@pytest.mark.parametrize(
    ("typed", "cast", "meant"),
    [
        ("Ben", ["Bob", "Ben Carter"], "Ben Carter"),
        ("Jones", ["Jon", "Lefty Jones"], "Lefty Jones"),
        ("Williams", ["William", "Kid Williams"], "Kid Williams"),
        ("soren", ["Søren O’Hara"], "Søren O’Hara"),
        ("Ohara", ["Søren O’Hara"], "Søren O’Hara"),
        ("soren", ["Søren", "Soren"], "Soren"),
        ("🔵", ["Guard 🔴", "Guard 🔵"], "Guard 🔵"),
        ("thug 1", ["Thug", "Thug 2", "Thug Boss"], "Thug"),
        ("Portmadner", ["Portmander"], "Portmander"),
    ],
)
def test_a_loose_name_that_can_mean_one_person(typed, cast, meant):
    assert (people(*cast).group(typed), people(*cast).pick(typed, "character").name) == ([], meant)


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        ("Thug 1", "Thug Boss"),
        ("Thug 1 2", "Thug 12"),
        ("Thug A", "Thug B"),
        ("Guard G", "Guard"),
        ("Carlo", "Carla"),
        ("Carlos", "Carlo"),
        ("Barry", "Harry"),
        ("Mr. Smith", "Mrs. Smith"),
        ("Ms. Smith", "Mrs. Smith"),
        ("Policewoman", "Policeman"),
        ("door", "Doorman"),
        ("bar", "Red Baron"),
        ("Guard 🔵", "Guard 🔴"),
        ("राम", "रमा"),
        ("ハン", "パン"),
    ],
)
def test_one_persons_name_never_finds_another(typed, other):
    with pytest.raises(Refusal, match="There is no"):
        people(other).pick(typed, "character")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("gunmen", ["Gunman 1", "Gunman 2"]),
        ("the Thieves", ["Thief"]),
        ("all gunman", ["Gunman 1", "Gunman 2"]),
        ("both guards", ["Guard 🔴", "Guard 🔵"]),
        ("gunman", []),
    ],
)
def test_groups(typed, meant):
    everyone = people("Gunman 1", "Gunman 2", "Gunman Boss", "Thief", "Guard 🔴", "Guard 🔵")
    assert [person.name for person in everyone.group(typed)] == meant


async def test_harm_reaches_only_those_who_were_named(game):
    await game.play(f"""
        gm> /gm claim
        {hero()}
        gm> /npc add name:Smith
        gm> /npc add name:Smith, Jr.
        gm> /npc add name:Night porter hidden:true
    """)
    told = await game.play("gm> /hazard damage target:Smith, Jr., Dan amount:1")
    assert (told.public.count("Smith"), "Smith, Jr." in told.public, "Dan" in told.public) == (1, True, True)
    assert "porter" not in (await game.play("gm> /hazard damage target:all amount:1")).gm
    assert "Night porter" in await game.refused("gm> /hazard damage target:porter amount:1")
    told = await game.play(
        "gm> /npc add name:Cop side:ally\ngm> /npc add name:Allie\ngm> /hazard damage target:allies amount:1"
    )
    assert ("Cop takes" in told.public, "Allie takes" in told.public) == (True, False)
    assert "Night porter" in (await game.play("gm> /npc reveal who:porter")).public


async def test_every_label_offered_means_its_value(game):
    await game.play(f"""
        gm> /gm claim
        {hero()}
        gm> /npc add name:Butler true_name:The Scorpion hidden:true
        gm> /npc add name:Cook true_name:Smith, Jr. hidden:true
        p1> /macro save name:sneak dice:d100
    """)
    assert "sneak" in (await game.play("p1> /roll dice:sneak: d100")).public
    assert "→ **60**" in (await game.play("gm> /gm set who:Dan field:agility (70) value:60")).gm
    revealed = await game.play("gm> /npc reveal who:Butler (The Scorpion, hidden), Cook (Smith, Jr., hidden)")
    assert revealed.public == "**Butler** and **Cook** appear."
    right, wrong = [
        await game.refused(f"p1> /shoot target:Butler ({name})") for name in ("The Scorpion", "The Scorpiox")
    ]
    assert right == wrong.replace("Scorpiox", "Scorpion")
