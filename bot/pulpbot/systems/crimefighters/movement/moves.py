"""Running, jumping, carrying and seeing, from a sheet or from typed scores."""

from bisect import bisect_left
from dataclasses import replace
from typing import Annotated

from pulpbot.core.account import answer, figures, working
from pulpbot.core.options import NAME, SCORE, Takes
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.figures.movement import MOVEMENT, Light
from pulpbot.systems.crimefighters.movement.body import Body, Pace
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import dotted, escape, lines
from pulpbot.words.units import DAY, MINUTE, YARD, parse_feet, parse_seconds, show_feet, show_seconds

_STAMINA = {"sprint": MOVEMENT.sprint_seconds, "run": MOVEMENT.run_seconds}


_Score = Annotated[int | None, SCORE, "In place of the sheet's, or if there is none"]
_POUNDS = Takes(0, 10_000)


def _report(turn: Turn, mover: Character | None, outcome: str, *sums: str) -> None:
    """Even the outcome comes off the sheet: it would give away scores and wounds."""
    answer(turn, figures(mover, mover or "The character", f" {outcome}."), working(mover, lines(*sums)))


class Move(CharacterAction):
    """A typed figure takes the place of the sheet's, for this once."""

    physical_power: _Score = None
    agility: _Score = None
    load: Annotated[int | None, _POUNDS, "Pounds carried, in place of the sheet's"] = None
    wounded_legs: Annotated[int | None, Takes(0, 2), "How many, in place of the sheet's"] = None

    def mover(self, turn: Turn, needs_agility: bool, acts: bool = True) -> tuple[Character | None, Body]:
        typed = self.model_dump(include=set(Body.__annotations__), exclude_none=True)
        if self.has_actor(turn):
            mover = self.able_actor(turn) if acts else self.actor(turn)
            return mover, replace(Body.of(mover), **typed)
        if self.physical_power is None or (needs_agility and self.agility is None):
            example = "physical_power:66" + " agility:70" * needs_agility
            raise Refusal(f"Name a character with `who`, or give the scores, as in `{example}`.")
        return None, replace(Body(self.physical_power, agility=0), **typed)


def _speeds(body: Body) -> list[str]:
    def both(pace: Pace) -> str:
        return f"{body.feet_a_minute(pace) // MINUTE} ft/s ({body.feet_a_minute(pace) // YARD} yd/min)"

    return [
        f"From rest: {', '.join(map(str, body.first_strides))} ft in the first seconds",
        f"Long run {body.feet_a_minute('run') // YARD} yd/min",
        f"Trot {both('trot')}",
        f"Walk {both('walk')}",
    ]


class Run(Move):
    time: Annotated[str | None, NAME, "As in 5s or 2 min"] = None
    distance: Annotated[str | None, NAME, "In feet, or as 40yd"] = None
    pace: Annotated[Pace | None, "The fastest that can be kept up, if left out"] = None
    from_rest: Annotated[bool, "False if already at full speed"] = True

    def resolve(self, turn: Turn) -> None:
        mover, body = self.mover(turn, needs_agility=False, acts=bool(self.time or self.distance))
        if self.time and self.distance:
            raise Refusal("Give `time` or `distance`, and I work out the other. Try `time:5s`.")
        if not (self.time or self.distance):
            _report(turn, mover, f"can sprint **{body.top_speed} ft** a second", *_speeds(body), body.running_working)
            return
        pace = self.pace or self._fastest_lasting(body)
        seconds = self._seconds(body, pace)
        if self.distance:
            outcome = f"can {pace} {parse_feet(self.distance, 'ft', round_up=True):,} ft in **{show_seconds(seconds)}**"
        else:
            feet = body.feet_in(seconds, pace, self.from_rest)
            outcome = f"can {pace} **{feet:,} ft** ({feet // YARD:,} yd) in {show_seconds(seconds)}"
        stamina = _STAMINA.get(pace, seconds)
        tiring = f"Nobody can {pace} for more than {show_seconds(stamina)} without easing off." * (seconds > stamina)
        _report(turn, mover, outcome, dotted(self._rate(body, pace), body.running_working), tiring)

    def _fastest_lasting(self, body: Body) -> Pace:
        paces: tuple[Pace, ...] = ("sprint", "run")
        return next((pace for pace in paces if self._seconds(body, pace) <= _STAMINA[pace]), "trot")

    def _seconds(self, body: Body, pace: Pace) -> int:
        if self.distance is None:
            return parse_seconds(self.time or "")
        feet = parse_feet(self.distance, "ft", round_up=True)
        return bisect_left(range(DAY), feet, key=lambda seconds: body.feet_in(seconds, pace, self.from_rest))

    def _rate(self, body: Body, pace: Pace) -> str:
        if pace != "sprint":
            return f"{body.feet_a_minute(pace) // YARD} yd/min"
        return f"{', '.join(map(str, body.first_strides if self.from_rest else [body.top_speed]))} ft a second"


def _verdict(needed: str | None, reach: int) -> str:
    if needed is None:
        return ""
    feet = parse_feet(needed, "ft", round_up=True)
    return f"**clears** {feet:,} ft, and " if feet <= reach else f"**cannot clear** {feet:,} ft, but "


class Leap(Move):
    height: Annotated[str | None, NAME, "A height to clear, in feet"] = None

    def resolve(self, turn: Turn) -> None:
        mover, body = self.mover(turn, needs_agility=True)
        outcome = f"{_verdict(self.height, body.leap)}can leap **{body.leap} ft** up"
        _report(turn, mover, outcome, body.jumping_working)


class Spring(Move):
    distance: Annotated[str | None, NAME, "A gap to clear, in feet, or as 4yd"] = None
    running: Annotated[bool, "With a running start"] = False

    def resolve(self, turn: Turn) -> None:
        mover, body = self.mover(turn, needs_agility=True)
        verdict = _verdict(self.distance, body.running_spring if self.running else body.spring)
        outcome = f"{verdict}can spring **{body.spring} ft** from standing, **{body.running_spring} ft** with a run"
        _report(turn, mover, outcome, body.jumping_working)


class Carry(Move):
    """Sets the load on the sheet, if there is one."""

    load: Annotated[int | None, _POUNDS, Takes(name="pounds"), "The whole load, from now on"] = None

    def resolve(self, turn: Turn) -> None:
        mover, body = self.mover(turn, needs_agility=False, acts=self.load is not None)
        # The load is stored, so it is the sheet's own strength that must bear it.
        most = Body.of(mover).capacity if mover else body.capacity
        if body.load > most and self.load is not None:
            who = escape(mover.name) if mover else f"Physical Power {body.physical_power}"
            turn.object(f"{who} can carry {most} lb at most, not {body.load:,}. Try `pounds:{most}`.")
        if mover:
            mover.load = body.load
        rule = MOVEMENT.load
        _report(
            turn,
            mover,
            f"carries **{body.load:,} lb**, of **{body.capacity} lb** at most",
            dotted(
                f"Physical Power {body.physical_power} × {rule.pounds_per_power} + {rule.base_pounds}",
                f"sprint {body.top_speed} ft/s",
                f"leap {body.leap} ft · spring {body.spring} ft" * (body.agility > 0),
            ),
        )


class See(CharacterAction):
    light: Annotated[Light, "Day if left out; moonlight is dim"] = "day"
    flashlight: Annotated[bool, "Adds 10 yards at night"] = False
    binoculars: Annotated[int, Takes(1, 50), "Their power"] = 1

    def resolve(self, turn: Turn) -> None:
        looker, rule = self.actor_if_any(turn), MOVEMENT.sight
        lighting = rule.light[self.light]
        lit, keen = self.flashlight and self.light != "day", looker is not None and looker.power == "Sight"
        feet = (lighting.feet + rule.flashlight_feet * lit) * (rule.power_times if keen else 1) * self.binoculars
        sums = [
            f"{lighting.name.capitalize()} {show_feet(lighting.feet)}",
            f"flashlight +{show_feet(rule.flashlight_feet)}" * lit,
            f"× {rule.power_times} Sight" * keen,
            f"× {self.binoculars} binoculars" * (self.binoculars > 1),
        ]
        outcome = f"can make things out to **{show_feet(feet)}**" if feet else "is **blind** here"
        if keen and not feet:
            outcome = f"sees nothing, but senses whatever is within **{rule.sensed_feet} ft**"
        _report(turn, looker, outcome, ", ".join(filter(None, sums)))
