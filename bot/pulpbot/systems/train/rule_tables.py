"""The tables of `/rules`, drawn from the figures that the checks use."""

from collections.abc import Callable, Sequence

from pulpbot.systems.train.engine import REQUESTS
from pulpbot.systems.train.falls import fall_dice, fall_feet
from pulpbot.systems.train.getting_about import ROUTES
from pulpbot.systems.train.tables import TRAIN, RoofBand
from pulpbot.words.text import counted
from pulpbot.words.units import number_in

_SLIPS = {"stuck": "no move", "prone": "prone", "danger": "in danger of falling"}


def _boarding() -> list[str]:
    boarding = TRAIN.boarding
    return [
        *(f"`DC {band.dc}` on foot, at {band.span} mph" for band in boarding.foot.rows),
        f"`DC {boarding.vehicle}` from a vehicle or mount, {boarding.per_ten_mph_apart:+} each 10 mph of difference",
        f"`DC {boarding.platform}` from a tower, bridge or other platform; "
        f"above {boarding.drop_grows_above} mph the drop counts as {boarding.extra_drop} ft more",
    ]


def _roof_band(band: RoofBand) -> str:
    dc = f"DC {band.dc['flat']} flat, {band.dc['vaulted']} vaulted"
    check = f"crawl only, Climb DC {band.dc['flat']}" if band.crawl_only else f"Balance {dc}"
    slips = f"Fail by 1-{band.bad_by - 1}: {_SLIPS[band.slip]}; by {band.bad_by}+: {_SLIPS[band.bad_slip]}"
    return f"`{band.span} mph` {check}. {slips}"


def _fall(speed: int) -> str:
    roof, inside = fall_feet(speed, "roof"), fall_feet(speed, "inside")
    return f"roof {roof} ft, {fall_dice(roof)} · inside {inside} ft, {fall_dice(inside)}"


def _falls() -> list[str]:
    first = TRAIN.falling.grows_above
    return [f"`{speed * (speed > first)}-{speed + 9} mph` {_fall(speed)}" for speed in range(first, 75, 10)]


def _at_speed(say: Callable[[int], str]) -> Callable[[str], str]:
    return lambda question: "" if (mph := number_in(question, "at|doing|going", "mph")) is None else say(mph)


WORKED = {
    "roof": _at_speed(lambda mph: _roof_band(TRAIN.roof.bands.at(mph))),
    "falls": _at_speed(lambda mph: f"At {mph} mph: **{_fall(mph)}**"),
}


def _uncoupling() -> list[str]:
    rule = TRAIN.uncoupling
    return [
        f"`DC {dcs['skill']}` with a skill, `DC {dcs['intelligence']}` on Intelligence, {when}"
        for when, dcs in (("standing", rule.standing), ("under way", rule.moving))
    ]


TABLES: dict[str, Callable[[], Sequence[str]]] = {
    "boarding": _boarding,
    "inside": lambda: [
        f"`DC {TRAIN.inside.lurch}` a lurch",
        f"`DC {TRAIN.inside.severe}` a severe one",
        f"`{TRAIN.inside.knock}` damage from the fittings on a critical failure",
    ],
    "climbing": lambda: [f"`DC {dc}` {ROUTES[route]}" for route, dc in TRAIN.climbing.routes.items()],
    "roof": lambda: [_roof_band(band) for band in TRAIN.roof.bands.rows],
    "jolt": lambda: [f"`DC {TRAIN.roof.jolt}` Balance, for everyone on the roof"],
    "roof fighting": lambda: [
        f"`DC {TRAIN.roof.full_attack}` Balance before a full attack",
        f"`Under {TRAIN.roof.ranks_to_keep_dexterity} ranks` in Balance: flat-footed, so no Dexterity to Defense",
    ],
    "ranged by speed": lambda: [
        "**From the roof, or at a standing target off the train**",
        *(f"`{band.penalty}` at {band.span} mph" for band in TRAIN.ranged.by_speed.rows),
    ],
    "ranged by difference": lambda: [
        "**At a moving target off the train**",
        *(f"`{band.penalty}` at {band.span} mph apart" for band in TRAIN.ranged.by_difference.rows),
    ],
    "concentration": lambda: [f"`DC {dc}` {motion} motion" for motion, dc in TRAIN.concentration.dc.items()],
    "weather": lambda: [
        *(f"`DC {amount:+}` {weather} rain or snow" for weather, amount in TRAIN.weather.items() if amount),
        *(f"`{counted(b.bands_up, 'band')} faster` wind of {b.span} mph" for b in TRAIN.wind.rows if b.bands_up),
    ],
    "hanging on": lambda: [
        f"`DC {TRAIN.falling.catch_hold}` Reflex to catch hold",
        f"`DC {TRAIN.climbing.routes['hanging']}` Climb to get back, as a move action",
    ],
    "falls": _falls,
    "landing": lambda: [
        f"`d6` each 10 ft, at most {TRAIN.falling.most_dice}d6",
        f"`DC {TRAIN.falling.half_damage}` +1 each 10 ft: Reflex for half damage",
        f"`DC {TRAIN.falling.tumble}` Tumble for 10 ft less",
    ],
    "hit": lambda: [f"`{band.dice}` at {band.span} mph" for band in TRAIN.hit.rows],
    "uncoupling": _uncoupling,
    "loose cars": lambda: [
        f"`{TRAIN.uncoupling.first_car_sheds} mph` lost each minute by one car",
        f"`{TRAIN.uncoupling.each_other_sheds:+} mph` for each car coupled to it",
    ],
    "controls": lambda: [
        f"`DC {TRAIN.engine.controls['skill']}` Disable Device, Craft (mechanical) or Knowledge (technology)",
        f"`DC {TRAIN.engine.controls['intelligence']}` Intelligence, with none of those",
    ],
    "signals": lambda: [
        *(f"`{pulls} short pulls` {REQUESTS[request]}" for request, pulls in TRAIN.engine.pulls.items()),
        f"`DC {TRAIN.engine.cord}` Intelligence to know the cord's code",
        f"`DC {TRAIN.engine.crew_signals}` Decipher Script to learn a freight crew's signals by watching",
    ],
}
