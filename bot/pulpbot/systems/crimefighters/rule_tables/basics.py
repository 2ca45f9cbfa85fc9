"""Characters, guns, TNT and encounters."""

from collections.abc import Callable, Sequence
from itertools import groupby

from pulpbot.systems.crimefighters.combat.aim import COVER_NAMES
from pulpbot.systems.crimefighters.combat.weapons import figures
from pulpbot.systems.crimefighters.figures.basics import CHARACTERS, COMBAT, ENCOUNTERS, SKILLS, WEAPONS, Budget
from pulpbot.systems.crimefighters.figures.body import POWERS
from pulpbot.words.text import counted, dotted, listed


def _skills(budget: Budget) -> list[str]:
    of_budget = (skill for skill in SKILLS.values() if skill.budget == budget)
    tiers = groupby(of_budget, key=lambda skill: skill.cost)
    return [f"**{budget.title()} skills**", *(f"`{cost}` {', '.join(s.name for s in tier)}" for cost, tier in tiers)]


def _free_extras() -> list[str]:
    extras = {
        skill.name: [
            *skill.free_skills,
            *skill.languages,
            *[counted(skill.free_languages, "language")] * (skill.free_languages > 0),
        ]
        for skill in SKILLS.values()
    }
    return ["**Free extras**", *(f"{name}: {listed(free)}" for name, free in extras.items() if free)]


def _missile() -> list[str]:
    missile = COMBAT.missile
    return [
        *(f"`{amount:+}` each full 10 yd, with a {kind}" for kind, amount in missile.per_ten_yards.items()),
        *(f"`{amount:+}` {COVER_NAMES[cover]} ({cover}%)" for cover, amount in missile.cover.items() if amount),
        *(f"`{amount:+}` {name}" for name, amount in missile.concealment.items() if amount),
        f"`{missile.moving:+}` shooter moving",
        f"`{missile.target_moving:+}` target moving",
        f"`{missile.prone:+}` prone and steadied",
        f"`{missile.per_scope_power:+}` each power of a scope",
        f"`{missile.per_successive_shot:+}` each successive shot",
        f"`{missile.arm_wounded:+}` gun arm wounded",
    ]


def explosive_rings(name: str) -> list[str]:
    explosive = COMBAT.explosives[name]
    each = f" for each {explosive.unit}" * bool(explosive.unit)
    return [f"`{ring.damage}`{each} out to {ring.feet} ft" for ring in explosive.rings]


TABLES: dict[str, Callable[[], Sequence[str]]] = {
    "bonus": lambda: [f"`{row.span}` {row.add:+}" for row in CHARACTERS.bonus.rows],
    "powers": lambda: [
        f"`{face}` **{power}**: {POWERS.each[power].does}" for face, power in enumerate(CHARACTERS.powers, 1)
    ],
    "careers": lambda: [f"`{row.span}` {dotted(row.name, row.side or '')}" for row in CHARACTERS.careers.rows],
    "luck": lambda: [f"`{row.span}` {row.luck}: {row.to_hit:+} to hit" for row in CHARACTERS.luck.rows],
    "mental skills": lambda: _skills("mental"),
    "agility skills": lambda: _skills("agility"),
    "free extras": _free_extras,
    "weapons": lambda: [f"**{weapon.name}** {figures(weapon)}" for weapon in WEAPONS.values()],
    "reloading": lambda: [
        f"**{gun.name}** {gun.reload:g} s a round, {gun.rounds} rounds" for gun in WEAPONS.values() if gun.is_gun
    ],
    "missile": _missile,
    "locations": lambda: [
        f"`{row.span}` {row.name}: bullet {row.bullet:+}, blade {row.edged:+}" for row in COMBAT.locations.rows
    ],
    "tnt": lambda: explosive_rings("tnt"),
    "lobbing": lambda: [
        f"Reach: Physical Power - {COMBAT.lobbed.reach_less}, in yards",
        f"A hit lands `{COMBAT.lobbed.hit_feet_off}` ft off, a miss `{COMBAT.lobbed.miss_yards_off}` yd off",
        f"`{COMBAT.thrown.moving:+}` thrower moving",
        f"`{COMBAT.thrown.target_moving:+}` target moving",
    ],
    "reactions": lambda: [f"`{row.span}` **{row.attitude}**: {row.meaning}" for row in ENCOUNTERS.reactions.rows],
    "circumstances": lambda: [
        "**Modifiers**",
        *(f"`{amount:+}` {name}" for name, amount in ENCOUNTERS.circumstances.items()),
    ],
    "presence bonus": lambda: [
        f"`{row.add:+}` Presence {row.span}" for row in ENCOUNTERS.presence_bonus.rows if row.add
    ],
    "encounter chance": lambda: [
        "**Chance**",
        *(f"`1 in {sides}` {crowd}" for crowd, sides in ENCOUNTERS.one_in.items()),
    ],
    "encounter distance": lambda: [
        "**Distance**",
        *(f"`{row.dice} {row.unit}` {row.name}" for row in ENCOUNTERS.terrain.values()),
    ],
}
