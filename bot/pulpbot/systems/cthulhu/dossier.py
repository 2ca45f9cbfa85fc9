"""What the police have on an investigator. Sanity is as the player last knew it."""

from pulpbot.pictures.views import Dossier, Score
from pulpbot.systems.cthulhu.person import Person
from pulpbot.systems.cthulhu.tables import CORE

FULL_BAR = 20


def investigator_dossier(sheet: Person) -> Dossier:
    mind = sheet.known_mind
    loaded = f"{sheet.gun.name} ({sheet.ammo}/{sheet.gun.rounds})" if sheet.gun else ""
    return Dossier(
        name=sheet.name,
        bureau="Unexplained Occurrences",
        stamp="deceased" if sheet.dead else "suspect" if sheet.is_npc else "witness",
        particulars=(
            ("Trade", sheet.occupation),
            ("Hit points", f"{sheet.hit_points_left}/{sheet.hit_points}" * (not sheet.is_hurt_only_by_location)),
            ("Condition", sheet.condition or sheet.looks),
            ("Sanity", f"{mind.sanity}/{mind.most_sanity}"),
            ("Insanity", mind.insanity * (mind.insanity != "none")),
            ("Magic points", str(sheet.magic_points)),
            ("Damage bonus", sheet.damage_bonus or "none"),
        ),
        scores=tuple(Score(name, score, FULL_BAR) for name, score in sheet.scores.items()),
        remarks=(
            ("Rolls", ", ".join(f"{roll} {sheet.roll_against(name)}%" for roll, name in CORE.rolls.items())),
            ("Armed with", ", ".join(filter(None, [loaded, sheet.house_gun]))),
            ("Skills", ", ".join(f"{name} {sheet.skill(name)}%" for name in sheet.raised_skills)),
        ),
    )
