"""What an investigator takes away in a file, and what is checked when one arrives."""

from pulpbot.core.json_files import Mistake
from pulpbot.systems.cthulhu.person import Person
from pulpbot.systems.cthulhu.tables import BODY, CORE, Gun
from pulpbot.world.portable import need_dice, need_name, need_one_of, need_settable, need_within

PORTABLE = (
    *("scores", "occupation", "ethnicity", "skills", "points_spent", "magic_spent", "given_hit_points", "armour"),
    *("damage", "knocked_out", "dead", "gun", "ammo", "house_gun", "wounds", "given_capacities"),
    *(f"mind.{field}" for field in ("sanity", "mythos", "insanity", "has_had_mythos_madness")),
)


def check_arrival(sheet: Person) -> None:
    characteristics = [each.name for each in CORE.characteristics]
    if set(sheet.scores) != set(characteristics):
        raise Mistake("scores", f"expected exactly {', '.join(characteristics)}")
    for name, score in sheet.scores.items():
        need_within(f"scores.{name}", score, 1, 999)
    for skill in sheet.skills:
        need_name("skills", skill)
    for field in ("wounds", "given_capacities"):
        for place in getattr(sheet, field):
            need_one_of(field, place, (location.name for location in BODY.locations.rows))
    need_within("damage", sheet.damage, 0, 100_000)
    need_within("magic_spent", sheet.magic_spent, -999, 999)
    if sheet.gun:
        _check_gun(sheet.gun)
    need_settable(sheet, but=("magic_points", "skill_points"))
    sheet.mind.set_sanity(sheet.mind.sanity)


def _check_gun(gun: Gun) -> None:
    need_name("gun.name", gun.name)
    need_dice("gun.damage", gun.damage)
    need_within("gun.shots", gun.shots, 1, 20)
    need_within("gun.recoil", gun.recoil, 0, 100)
    need_within("gun.rounds", gun.rounds, 1, 1000)
    if gun.base_range_feet is not None:
        need_within("gun.base_range_feet", gun.base_range_feet, 1, 100_000)
