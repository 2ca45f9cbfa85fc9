"""The book's figures for experience."""

from pulpbot.core.data_files import Data, load
from pulpbot.systems.crimefighters.figures.basics import HeroType


class TypeRates(Data):
    killed: int
    killed_helped: int
    taken: int
    taken_helped: int
    needs_confession: bool = False


class ExperienceTables(Data):
    most_for_mission: int
    most_bonus: int
    hit_points_per_point: int
    dollars_per_point: int
    attribute_cost: int
    attribute_cap: int
    study_per_percent: int
    income: str
    types: dict[HeroType, TypeRates]


EXPERIENCE = load(ExperienceTables, "crimefighters/experience.toml")
