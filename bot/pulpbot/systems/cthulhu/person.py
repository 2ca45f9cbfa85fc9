"""The numbers of an investigator, an NPC or a monster, and what follows from them."""

import math
from typing import Literal, Self

from pulpbot.game.dials import Dial
from pulpbot.game.names import Names, words
from pulpbot.game.sheets import Sheet
from pulpbot.game.state import Stored
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.tables import BODY, CORE, MYTHOS, SKILLS, Gun, Location, damage_bonus

ORDINARY_SCORE = 10

Insanity = Literal["none", "temporary", "indefinite", "permanent"]


def field_name(name: str) -> str:
    return "_".join(words(name))


class Mind(Stored):
    sanity: int = ORDINARY_SCORE * CORE.roll_multiple
    mythos: int = 0
    insanity: Insanity = "none"
    has_had_mythos_madness: bool = False
    # (second on the game's clock, points lost), for the past hour.
    losses: list[tuple[int, int]] = []

    @property
    def most_sanity(self) -> int:
        return max(0, CORE.sanity.most - self.mythos)

    def learn_mythos(self, score: int) -> None:
        self.mythos = score
        self.sanity = min(self.sanity, self.most_sanity)


class Person(Sheet):
    scores: dict[str, int] = {each.name: ORDINARY_SCORE for each in CORE.characteristics}
    occupation: str = ""
    ethnicity: str = ""
    # Only those that differ from their default.
    skills: dict[str, int] = {}
    points_spent: dict[str, int] = {}
    mind: Mind = Mind()
    # After a secret Sanity check: the mind as its player last knew it.
    mind_as_told: Mind | None = None
    magic_spent: int = 0
    given_hit_points: int | None = None
    armour: int = 0
    damage: int = 0
    knocked_out: bool = False
    dead: bool = False
    # Cthulhubusters.
    gun: Gun | None = None
    ammo: int = 0
    # The firearms house rules, which wound each location apart and leave hit points alone.
    house_gun: str = ""
    wounds: dict[str, int] = {}
    given_capacities: dict[str, int] = {}

    @property
    def known_mind(self) -> Mind:
        return self.mind_as_told or self.mind

    @property
    def hit_points(self) -> int:
        return self.given_hit_points or math.ceil((self.scores["CON"] + self.scores["SIZ"]) / 2)

    @property
    def hit_points_left(self) -> int:
        return self.hit_points - self.damage

    @property
    def is_hurt_only_by_location(self) -> bool:
        """Such wounds leave hit points full, so showing those would make a dying man look well."""
        return any(self.wounds.values()) and not self.damage

    @property
    def magic_points(self) -> int:
        return self.scores["POW"] - self.magic_spent

    @property
    def damage_bonus(self) -> str:
        return damage_bonus(self.scores["STR"] + self.scores["SIZ"])

    @property
    def points_left(self) -> int:
        allowed = sum(self.scores[name] * each for name, each in CORE.skill_points.items())
        return allowed - sum(self.points_spent.values())

    @property
    def condition(self) -> str:
        """Why they are down, if they are."""
        if self.dead:
            return "dead"
        if self.hit_points_left <= 0:
            return "dying"
        spent = self.damage > 0 and self.hit_points_left <= CORE.unconscious_at
        return "unconscious" if spent or self.knocked_out else ""

    @property
    def down(self) -> bool:
        return bool(self.condition)

    @property
    def looks(self) -> str:
        return "down" if self.down else "hurt" if self.damage or any(self.wounds.values()) else "unhurt"

    def roll_against(self, characteristic: str) -> int:
        return self.scores[characteristic] * CORE.roll_multiple

    def capacity(self, location: Location) -> int:
        return self.given_capacities.get(location.name) or math.ceil(self.hit_points * location.share)

    def default_skill(self, name: str) -> int:
        if name in BODY.gun_skills:
            return (self.scores["INT"] + self.scores["DEX"]) // 2
        listed = SKILLS.get(name.partition(" (")[0])
        return listed.default if listed else 0

    def skill(self, name: str) -> int:
        return self.known_mind.mythos if name == MYTHOS else self.skills.get(name, self.default_skill(name))

    @property
    def skill_names(self) -> Names[str]:
        names = dict.fromkeys([*self.skills, *SKILLS, *BODY.gun_skills])
        return Names(list(names), lambda name: [name, *(SKILLS[name].also if name in SKILLS else ())])

    @property
    def raised_skills(self) -> list[str]:
        return sorted({*self.skills, *([MYTHOS] if self.skill(MYTHOS) else [])})

    def set_skill(self, name: str, score: int) -> None:
        if name == MYTHOS:
            self.mind.learn_mythos(score)
            self.known_mind.learn_mythos(score)
        else:
            self.skills[name] = score

    def numbers(self) -> dict[str, int]:
        named = {
            **{name: self.skill(name) for name in [*SKILLS, *BODY.gun_skills, *self.skills]},
            **self.scores,
            **{roll: self.roll_against(name) for roll, name in CORE.rolls.items()},
            "sanity": self.known_mind.sanity,
        }
        return {field_name(name): number for name, number in named.items()}

    def as_its_player_knows_it(self) -> Self:
        return self.model_copy(update={"mind": self.known_mind})

    def after_setting(self, turn: Turn, dial: Dial) -> None:
        if dial.name == "hit_points_left":
            self.knocked_out = False
