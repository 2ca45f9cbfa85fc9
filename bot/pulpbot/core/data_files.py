"""The shipped tables: TOML files in `pulpbot_data`, checked as they load."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, RootModel, model_validator


class Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True, defer_build=True)


class Band(Data):
    """A row that covers `low` to `high`, both included. No `high` means "and up"."""

    low: int
    high: int | None = None

    @property
    def span(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


B = TypeVar("B", bound=Band)
D = TypeVar("D", bound=BaseModel)


class Bands(RootModel[Sequence[B]], Generic[B]):
    @model_validator(mode="after")
    def _no_gaps_or_overlaps(self) -> Self:
        for row, following in pairwise(self.root):
            if row.high is None or row.high < row.low or following.low != row.high + 1:
                raise ValueError(f"{following.span} does not follow on from {row.span}")
        return self

    @property
    def rows(self) -> Sequence[B]:
        return self.root

    def at(self, number: int) -> B:
        """A number past either end takes that end's row."""
        return next((row for row in self.root if row.high is None or number <= row.high), self.root[-1])


def load_folder(model: type[D], *folders: str) -> list[D]:
    """In order of file name. A folder that is not there holds nothing."""
    data = Path(str(files("pulpbot_data")))
    found = sorted((file.name, folder) for folder in folders for file in (data / folder).glob("*.toml"))
    return [load(model, f"{folder}/{name}") for name, folder in found]


def load(model: type[D], path: str) -> D:
    return model.model_validate(tomllib.loads(files("pulpbot_data").joinpath(path).read_text(encoding="utf-8")))


def load_rows(model: type[D], path: str) -> tuple[D, ...]:
    """For a file that holds one list."""
    [rows] = tomllib.loads(files("pulpbot_data").joinpath(path).read_text(encoding="utf-8")).values()
    return tuple(map(model.model_validate, rows))
