"""The people a hero knows, and how far each can secretly be relied on."""

from collections.abc import Sequence
from itertools import chain, count

from pulpbot.dice.source import Dice
from pulpbot.game.names import key
from pulpbot.systems.crimefighters.person import Contact, HeroType
from pulpbot.systems.crimefighters.tables import CHARACTERS, Career, Side

STARTING_CONTACTS = 3
HIGHEST_RATING = 75

_EXTRA: dict[HeroType, Side] = {"defender": "police", "pragmatist": "underworld"}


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
