"""Game time, and the hidden timers that run on it."""

from collections.abc import Iterator
from typing import Literal

from pulpbot.game.action import GMAction
from pulpbot.game.messages import TABLE, Button
from pulpbot.game.state import Entity, Game
from pulpbot.game.turn import Turn
from pulpbot.game.units import parse_seconds, show_seconds

Activity = Literal["normal", "rest", "sleep", "exertion"]


class Clock(Entity):
    kind = "clock"

    now: int = 0

    def screen(self, game: Game) -> tuple[str, str]:
        return "Clock", f"{show_seconds(self.now)} since the game began"


class Timer(Entity):
    """Something that happens at a second which only the GM knows. Nothing public may depend on `due` before then."""

    due: int

    def ring(self, turn: Turn) -> None:
        """The timer has already left the game when this is called."""
        raise NotImplementedError

    def offer_after_undo(self) -> Button | None:
        """Undoing a timer that rang leaves the players knowing when it will; this may offer a remedy."""
        return None


class Living(Entity):
    """Something that changes steadily as time goes by."""

    def live(self, turn: Turn, seconds: int, activity: Activity) -> None:
        raise NotImplementedError


def now(game: Game) -> int:
    return game.one(Clock).now


def _due_by(game: Game, second: int) -> Iterator[Timer]:
    # Asked afresh each time, since one timer can set another.
    while due := [timer for timer in game.all(Timer) if timer.due <= second]:
        yield min(due, key=lambda timer: timer.due)


def advance(turn: Turn, seconds: int, activity: Activity = "normal") -> None:
    clock = turn.game.one(Clock)

    def move_to(second: int) -> None:
        span, clock.now = second - clock.now, max(second, clock.now)
        for entity in turn.game.all(Living) if span > 0 else ():
            entity.live(turn, span, activity)

    end = clock.now + seconds
    for timer in _due_by(turn.game, end):
        move_to(timer.due)
        turn.game.remove(timer)
        timer.ring(turn)
    move_to(end)


def pass_time(turn: Turn, seconds: int, activity: Activity = "normal") -> None:
    spent = {"normal": "", "rest": ", resting", "sleep": ", asleep", "exertion": ", hard at work"}[activity]
    turn.tell(TABLE, f"Time passes: **{show_seconds(seconds)}**{spent}.")
    advance(turn, seconds, activity)


class PassTime(GMAction):
    amount: str
    activity: Activity = "normal"

    def resolve(self, turn: Turn) -> None:
        pass_time(turn, parse_seconds(self.amount), self.activity)
