"""How fast the train is going, what its roof is like, and the weather."""

from typing import Any, TypeVar

from pulpbot.core.action import Action
from pulpbot.core.activity import Activity
from pulpbot.core.chance import Chance
from pulpbot.core.data_files import Band, Bands
from pulpbot.core.state import Game, Stored
from pulpbot.systems.train.tables import TRAIN, Roof, RoofBand, Weather
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import dotted

B = TypeVar("B", bound=Band)


class Conditions(Stored):
    speed: int
    roof: Roof = "flat"
    weather: Weather = "none"
    wind: int = 0

    def __str__(self) -> str:
        weather = f"{self.weather} weather" if self.weather != "none" else ""
        return dotted(f"**{self.speed} mph**", f"{self.roof} roof", weather, f"wind {self.wind} mph" * (self.wind > 0))

    @property
    def speed_and_wind(self) -> str:
        return f"{self.speed} mph" + f" in a {self.wind} mph wind" * (TRAIN.wind.at(self.wind).bands_up > 0)

    def in_the_wind(self, bands: Bands[B]) -> B:
        """The row for this speed, moved up by a strong wind."""
        row = bands.rows.index(bands.at(self.speed)) + TRAIN.wind.at(self.wind).bands_up
        return bands.rows[min(row, len(bands.rows) - 1)]

    @property
    def roof_band(self) -> RoofBand:
        return self.in_the_wind(TRAIN.roof.bands)

    def outdoors(self, dc: Chance) -> Chance:
        return dc.plus("weather", TRAIN.weather[self.weather])


class TrainScene(Activity):
    kind = "train_scene"

    conditions: Conditions | None = None
    has_told_of_flat_feet: bool = False

    def is_under_way(self, game: Game) -> bool:
        return self.conditions is not None

    def choices(self, game: Game, reader: object) -> list[Any]:
        return []

    def screen(self, game: Game) -> tuple[str, str] | None:
        return ("Train", str(self.conditions)) if self.conditions else None


class TrainAction(Action):
    """Whatever is typed counts for this command alone; the scene fills in the rest."""

    speed: int | None = None
    roof: Roof | None = None
    weather: Weather | None = None
    wind: int | None = None

    @property
    def typed_conditions(self) -> dict[str, object]:
        return self.model_dump(include=set(Conditions.model_fields), exclude_none=True)

    def conditions(self, game: Game) -> Conditions:
        scene = game.one(TrainScene).conditions
        if scene is None and self.speed is None:
            raise Refusal("How fast is the train? Add `speed:10`, or the GM sets it once: `/train scene speed:10`.")
        return Conditions.model_validate(dict(scene or {}) | self.typed_conditions)
