"""The Cthulhubusters tables."""

from typing import Literal, NamedTuple

from pulpbot.core.data_files import Band, Bands, Data, load
from pulpbot.systems.cthulhu.tables import GUNS
from pulpbot.words.names import Names

RangeBand = Literal["point-blank", "short", "medium", "long"]
BurstKind = Literal["short", "long", "spray"]
Readiness = Literal["prepared", "ready", "holstered"]
CollisionKind = Literal["head-on", "sideswipe", "rear-end", "t-bone", "pedestrian"]


class Situation(Data):
    name: str
    modifier: int
    group: str = ""
    moves: bool = False
    also: tuple[str, ...] = ()


class Reach(Data):
    modifier: int
    multiple: int


class Burst(Data):
    name: str
    rounds: int
    modifier: int
    most_targets: int
    multiples: tuple[int, ...]
    shared: bool = False

    def scale(self, targets: int) -> tuple[int, int]:
        """What damage is multiplied by, and then divided by."""
        return (self.multiples[0], targets) if self.shared else (self.multiples[targets - 1], 1)


class CombatTables(Data):
    wild: int
    wild_recoil_multiple: int
    drawing_delay: int
    aimed_shots: dict[Readiness, int]
    situations: tuple[Situation, ...]
    ranges: dict[RangeBand, Reach]
    bursts: dict[BurstKind, Burst]


class Vehicle(Data):
    name: str
    passengers: str
    top_speed: int
    hit_points: int


class VehicleHit(Band):
    place: str
    points: int | None = None
    effect: str


class CrashDie(NamedTuple):
    sides: int
    less: int

    def __str__(self) -> str:
        return f"d{self.sides}-{self.less}" if self.less else f"d{self.sides}"


class Collision(Data):
    speed: Literal["sum", "difference", "striker", "none"]
    struck: CrashDie | None = None
    striker: CrashDie | None = None
    people: CrashDie


class VehicleTables(Data):
    mph_per_die: int
    engine_rounds: str
    vehicles: tuple[Vehicle, ...]
    hits: Bands[VehicleHit]
    collisions: dict[CollisionKind, Collision]


COMBAT = load(CombatTables, "busters/combat.toml")
CARS = load(VehicleTables, "busters/vehicles.toml")

SITUATION_NAMES = Names(COMBAT.situations, lambda situation: [situation.name, *situation.also])
VEHICLE_NAMES = Names(CARS.vehicles, lambda vehicle: [vehicle.name])
GUN_NAMES = Names(GUNS, lambda gun: [gun.name])
