"""The Cthulhubusters tables as `/rules` shows them."""

from pulpbot.systems.cthulhu.busters.guns import figures
from pulpbot.systems.cthulhu.busters.tables import CARS, COMBAT, Burst, Situation
from pulpbot.systems.cthulhu.tables import GUNS, SKILLS
from pulpbot.words.text import counted, dotted

_SPEEDS = {
    "sum": "per 10 mph of both speeds together",
    "difference": "per 10 mph of the difference",
    "striker": "per 10 mph of the striker's speed",
    "none": "at any speed",
}


def _skills() -> list[str]:
    return [dotted(*(f"{name}{'†' * skill.speciality} {skill.default}%" for name, skill in SKILLS.items()))]


def _situation(situation: Situation) -> str:
    """A pace's other names are other ways of moving. The rest are only synonyms."""
    return ", ".join([situation.name, *situation.also]) if situation.group.endswith("pace") else situation.name


def _modifiers() -> list[str]:
    return [
        *(f"`{reach.modifier:+}` {band} range" for band, reach in COMBAT.ranges.items()),
        *(f"`{each.modifier:+}` {_situation(each)}" for each in COMBAT.situations),
        f"`{COMBAT.wild:+}` wild",
        *(f"`{burst.modifier:+}` {burst.name}" for burst in COMBAT.bursts.values()),
    ]


def _burst(burst: Burst) -> str:
    multiples = ", or ".join(
        f"× {times} on {counted(targets, 'target')}" for targets, times in enumerate(burst.multiples, 1)
    )
    damage = f"× {burst.multiples[0]}, shared among up to {burst.most_targets}" if burst.shared else multiples
    return f"**{burst.name.capitalize()}**: {burst.rounds} bullets, {burst.modifier:+}%, damage {damage}"


def _collisions() -> list[str]:
    return [
        f"**{kind.capitalize()}**, {_SPEEDS[each.speed]}: "
        + (f"struck car {each.struck}, striker {each.striker}, each passenger" if each.struck else "the pedestrian")
        + f" {each.people}"
        for kind, each in CARS.collisions.items()
    ]


def _vehicles() -> list[str]:
    return [f"**{car.name}** seats {car.passengers}, {car.top_speed} mph, {car.hit_points} HP" for car in CARS.vehicles]


def _hits() -> list[str]:
    return [
        f"`{hit.span}` **{hit.place.capitalize()}**, {hit.points or 'normal'} damage. {hit.effect}"
        for hit in CARS.hits.rows
    ]


TABLES = {
    "skills": _skills,
    "modifiers": _modifiers,
    "guns": lambda: [f"**{gun.name}** {figures(gun)}" for gun in GUNS],
    "bursts": lambda: [_burst(burst) for burst in COMBAT.bursts.values()],
    "collisions": _collisions,
    "vehicles": _vehicles,
    "vehicle hits": _hits,
}
