"""The people a hero knows, and how far each can secretly be relied on."""

from collections.abc import Sequence
from itertools import chain, count

from pulpbot.dice.source import Dice
from pulpbot.systems.crimefighters.figures.basics import CHARACTERS, Career, HeroType, Side
from pulpbot.systems.crimefighters.people.person import Contact, Person
from pulpbot.words.names import key
from pulpbot.words.text import escape, listed
from pulpbot.world.naming import split_number

STARTING_CONTACTS = 3
HIGHEST_RATING = 75

_EXTRA: dict[HeroType, Side] = {"defender": "police", "pragmatist": "underworld"}
_CAREERS = {key(career.name): career for career in CHARACTERS.careers.rows}


def career_of(name: str) -> Career | None:
    return _CAREERS.get(key(split_number(name)[0]))


def is_police(name: str) -> bool:
    career = career_of(name)
    return career is not None and career.side == "police"


def police_contacts(character: Person) -> list[str]:
    return [contact.career for contact in character.contacts if is_police(contact.career)]


def limit_police(character: Person, keep: str = "") -> str:
    """Leave an Avenger with one police contact, and say who went. The first stays, since a rating is secret."""
    police = police_contacts(character) if character.type == "avenger" else []
    lost = [name for name in police if name != (keep if keep in police else police[0])]
    character.contacts = [contact for contact in character.contacts if contact.career not in lost]
    return f"An Avenger has one police contact at most, so loses **{escape(listed(lost))}**." * bool(lost)


def roll_contacts(hero_type: HeroType, dice: Dice, secret_dice: Dice) -> list[Contact]:
    careers: list[Career] = []
    while len(careers) < STARTING_CONTACTS:
        career = CHARACTERS.careers.at(dice.roll(20))
        second_policeman = career.side == "police" and any(known.side == "police" for known in careers)
        if not (hero_type == "avenger" and second_policeman):
            careers.append(career)
    if side := _EXTRA.get(hero_type):
        # The same odds as rolling the d20 until it lands on that side.
        faces = [career for face in range(1, 21) if (career := CHARACTERS.careers.at(face)).side == side]
        careers.append(faces[dice.roll(len(faces)) - 1])
    names: list[str] = []
    for career in careers:
        names.append(next_name(career.name, names))
    return [Contact(career=name, rating=roll_rating(secret_dice)) for name in names]


def roll_rating(secret_dice: Dice) -> int:
    return secret_dice.roll(4) * 10


def next_name(career: str, known: Sequence[str]) -> str:
    """A second of the same trade is numbered, so that each can be asked for by name."""
    taken = set(map(key, known))
    numbered = (f"{career} {number}" for number in count(2))
    return next(name for name in chain([career], numbered) if key(name) not in taken)
