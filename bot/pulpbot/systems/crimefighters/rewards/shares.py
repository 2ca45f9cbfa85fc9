"""The award that the GM is drawing up, and what it comes to for each hero."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from pulpbot.core.state import Entity, Game
from pulpbot.systems.crimefighters.figures.rewards import EXPERIENCE
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.fight_record import FightRecord, Foe
from pulpbot.systems.crimefighters.people.heroes import living_heroes
from pulpbot.systems.crimefighters.rewards.study import is_away

Mark = Literal["confessed", "helped", "unaided", "no-threat", "by-device", "machine"]


class Award(Entity):
    """The GM's secret until it is given."""

    kind = "award"

    mission: int = 0
    # In dollars.
    goods: int = 0
    goods_cap: int | None = None
    # Negative experience, earned in just the same way.
    wicked: bool = False
    # None is every living hero.
    heroes: list[int] | None = None
    # The next two are by hero, and `marks` is by foe.
    bonuses: dict[int, int] = {}
    devices: dict[int, int] = {}
    marks: dict[int, list[Mark]] = {}

    def earners(self, game: Game) -> list[Character]:
        named = (hero for hero in living_heroes(game) if self.heroes is None or hero.id in self.heroes)
        return [hero for hero in named if not is_away(game, hero)]

    @property
    def goods_points(self) -> int:
        points = self.goods // EXPERIENCE.dollars_per_point
        return points if self.goods_cap is None else min(points, self.goods_cap)


@dataclass(frozen=True)
class Criminal:
    foe: Foe
    present: list[int]
    marks: list[Mark]

    @property
    def worth(self) -> Fraction:
        if self.foe.fate == "escaped" or "no-threat" in self.marks:
            return Fraction()
        return Fraction(self.foe.hit_points, EXPERIENCE.hit_points_per_point)

    def had_help(self, hero: Character) -> bool:
        if "helped" in self.marks or "unaided" in self.marks:
            return "helped" in self.marks
        # Someone who gave up untouched gave up to everyone there.
        return set(self.foe.overcome_by or self.present) != {hero.id}

    def percent_for(self, hero: Character) -> int:
        scorns_devices = hero.experience.technology == "anti-technological"
        if hero.id not in self.present or (scorns_devices and "by-device" in self.marks):
            return 0
        if "machine" in self.marks:
            return 100 if scorns_devices else 0
        rates, helped = EXPERIENCE.types[hero.type], self.had_help(hero)
        if self.foe.fate == "killed":
            return rates.killed_helped if helped else rates.killed
        if rates.needs_confession and "confessed" not in self.marks:
            return 0
        return rates.taken_helped if helped else rates.taken

    def why_nothing_for(self, hero: Character) -> str:
        """Only when the hero's type is the reason. Any other shows in the criminal's marks."""
        if self.percent_for(hero) or "machine" in self.marks or "by-device" in self.marks:
            return ""
        rates = EXPERIENCE.types[hero.type]
        if self.foe.fate == "killed":
            return "had help" if rates.killed else "must take them alive"
        return "no confession" if rates.needs_confession and "confessed" not in self.marks else "had help"

    def points_for(self, hero: Character) -> Fraction:
        percent = self.percent_for(hero)
        return self.worth * percent / 100 / len(self.present) if percent else Fraction()


def criminals(game: Game) -> list[Criminal]:
    """Someone met in several fights counts once, for the first in which he was overcome."""
    award = game.one(Award)
    by_foe: dict[int, Criminal] = {}
    for record in game.all(FightRecord):
        for foe in record.foes:
            earlier = by_foe.get(foe.character_id)
            if (award.wicked or not foe.innocent) and (earlier is None or earlier.foe.fate == "escaped"):
                by_foe[foe.character_id] = Criminal(foe, record.heroes, award.marks.get(foe.character_id, []))
    return list(by_foe.values())


@dataclass(frozen=True)
class Share:
    hero: Character
    # Points by what earned them.
    parts: dict[str, int]
    wicked: bool

    @property
    def total(self) -> int:
        return sum(self.parts.values()) * (-1 if self.wicked else 1)

    @property
    def working(self) -> str:
        return " + ".join(f"{reason} {points:,}" for reason, points in self.parts.items() if points)

    @property
    def open_working(self) -> str:
        """The points for criminals, taken alone, would tell their hit points and who died."""
        beaten = "victims" if self.wicked else "criminals"
        rest = dict(self.parts)
        merged = {f"mission and {beaten}": rest.pop("mission") + rest.pop(beaten)}
        return replace(self, parts=merged | rest).working


def shares(game: Game) -> list[Share]:
    award, overcome = game.one(Award), criminals(game)
    earners = award.earners(game)

    def share(hero: Character) -> Share:
        devices, technology = award.devices.get(hero.id, 0), hero.experience.technology
        forfeits = devices > 0 and technology == "anti-technological"
        parts = {
            "mission": 0 if forfeits else award.mission,
            "victims" if award.wicked else "criminals": math.floor(sum(each.points_for(hero) for each in overcome)),
            "goods": 0 if forfeits else award.goods_points // len(earners),
            "bonus": award.bonuses.get(hero.id, 0),
            "devices": devices if technology == "technological" else 0,
        }
        return Share(hero, parts, award.wicked)

    return [share(hero) for hero in earners]
