"""What the police have on a character. Luck and contacts' ratings are not among it."""

from pulpbot.pictures.views import Dossier, Score
from pulpbot.systems.crimefighters.people.person import ATTRIBUTES, Carried, Learned, Person

STAMPS = {"defender": "trusted", "avenger": "wanted", "pragmatist": "watch"}


def _weapon(carried: Carried) -> str:
    if carried.weapon.is_gun:
        return f"{carried.name} ({carried.rounds}/{carried.weapon.rounds}{', jammed' * carried.jammed})"
    return f"{carried.name} ×{carried.count}" if carried.count > 1 else carried.name


def _skill(learned: Learned) -> str:
    return f"{learned.skill} ({learned.detail})" if learned.detail else learned.skill


def character_dossier(character: Person) -> Dossier:
    hero, dead = not character.is_npc, character.wounds.dead
    return Dossier(
        name=character.name,
        bureau="Bureau of Identification",
        stamp="deceased" if dead else STAMPS[character.type] if hero else "suspect",
        particulars=(
            ("Type", character.type.title() * hero),
            ("Hit points", f"{character.hit_points_left}/{character.hit_points}"),
            ("Condition", "dead" if dead else character.looks),
            ("Hand-to-hand", f"{character.melee}%"),
            ("Shoots", f"{character.hand}-handed"),
            ("Funds", f"${character.money:,}" * hero),
        ),
        scores=tuple(Score(name, getattr(character, attribute), 100) for attribute, name in ATTRIBUTES.items()),
        remarks=(
            ("Mysterious power", character.power),
            ("Armed with", ", ".join(map(_weapon, character.weapons))),
            ("Skills", ", ".join(map(_skill, character.skills))),
            ("Known contacts", ", ".join(contact.career for contact in character.contacts)),
        ),
    )
