"""The book's figures for movement and sight."""

from typing import Literal

from pulpbot.core.data_files import Band, Bands, Data, load

Light = Literal["day", "dim", "near-dark", "dark"]


class Speed(Band):
    feet_a_second: int
    yards_a_minute: int


class Jump(Band):
    feet: int


class Load(Data):
    pounds_per_power: int
    base_pounds: int
    pounds_per_point: int
    lowest_score: int


class Falling(Data):
    feet_per_die: int
    die: int
    bruises_up_to_feet: int
    most_dice: int
    safe_dive_feet: int


class Lighting(Data):
    name: str
    feet: int


class Seeing(Data):
    flashlight_feet: int
    power_times: int
    sensed_feet: int
    light: dict[Light, Lighting]


class MovementTables(Data):
    walk_feet: int
    trot_feet: int
    seconds_to_top_speed: int
    sprint_seconds: int
    run_seconds: int
    running_spring_times: int
    load: Load
    fall: Falling
    running: Bands[Speed]
    leaping: Bands[Jump]
    springing: Bands[Jump]
    sight: Seeing


MOVEMENT = load(MovementTables, "crimefighters/movement.toml")
