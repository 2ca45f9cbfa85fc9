"""What a Crimefighters hero takes from one game to another, and what is checked and rolled on arrival."""

from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.figures.basics import COMBAT, SKILLS, WEAPONS, Hand
from pulpbot.systems.crimefighters.people.contacts import roll_rating
from pulpbot.systems.crimefighters.people.paydays import await_payday
from pulpbot.systems.crimefighters.people.person import ATTRIBUTES, Carried, Person
from pulpbot.world.portable import need_dice, need_name, need_one_of, need_settable, need_within

PORTABLE = (
    *ATTRIBUTES,
    *("hit_points", "hit_die", "given_melee", "given_strike_die", "willpower_spent"),
    *("type", "power", "money", "hand", "load", "contacts.career"),
    *(f"skills.{field}" for field in ("skill", "detail", "paid", "free_with")),
    *(f"weapons.{field}" for field in ("name", "rounds", "jammed", "count", "custom")),
    *(f"wounds.{field}" for field in ("lethal", "bruises", "limbs", "bleeding", "incapacitated", "out_for", "dead")),
    *(f"experience.{field}" for field in ("unspent", "invested", "studied", "debt", "villain", "technology")),
)


def better_hand(hero: Person) -> Hand:
    """On a tie, the one they use."""
    if hero.accuracy_left == hero.accuracy_right:
        return hero.hand
    return "left" if hero.accuracy_left > hero.accuracy_right else "right"


def arrive(turn: Turn, hero: Person) -> None:
    _check(hero)
    if "hand" not in hero.model_fields_set:
        hero.hand = better_hand(hero)
    for contact in hero.contacts:
        contact.rating = roll_rating(turn.secret_dice)
    if hero.experience.invested:
        await_payday(turn.game)


def _check(hero: Person) -> None:
    for place, learned in enumerate(hero.skills):
        need_one_of(f"skills[{place}].skill", learned.skill, SKILLS)
        need_within(f"skills[{place}].paid", learned.paid, 0, 999)
    for place, contact in enumerate(hero.contacts):
        need_name(f"contacts[{place}].career", contact.career)
    for place, carried in enumerate(hero.weapons):
        _check_weapon(f"weapons[{place}]", carried)
    for limb in hero.wounds.limbs:
        need_one_of("wounds.limbs", limb, (place.name for place in COMBAT.locations.rows if place.limb))
    if hero.hit_die is not None:
        need_within("hit_die", hero.hit_die, 1, 8)
    need_within("willpower_spent", hero.willpower_spent, 0, 999)
    need_within("wounds.out_for", hero.wounds.out_for, 0, 6_000_000)
    need_settable(hero, but=("hit_points_left", "willpower_left"))


def _check_weapon(field: str, carried: Carried) -> None:
    need_within(f"{field}.count", carried.count, 0, 999)
    weapon = carried.custom
    if weapon is None:
        need_one_of(f"{field}.name", carried.name, WEAPONS)
        return
    need_name(f"{field}.name", carried.name)
    need_one_of(f"{field}.custom.name", weapon.name, [carried.name])
    if weapon.damage or weapon.kind != "blunt":
        need_dice(f"{field}.custom.damage", weapon.damage)
    ranges = {
        "strike_bonus": (0, 100),
        "to_hit": (-500, 500),
        "seconds": (1, 60),
        "reload": (0, 600),
        "rounds": (int(weapon.is_gun), 1000),
        "rate": (1, 20),
        "jams_from": (1, 101),
    }
    for figure, (low, high) in ranges.items():
        need_within(f"{field}.custom.{figure}", getattr(weapon, figure), low, high)
