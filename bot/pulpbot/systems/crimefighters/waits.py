"""How long there is to go, for waits that run to days."""

import math

from pulpbot.game.clock import now
from pulpbot.game.state import Game
from pulpbot.game.units import DAY, HOUR, show_seconds


def show_wait(game: Game, due: int) -> str:
    """Past a day it is rounded up to the hour: nobody wants the seconds of a month."""
    seconds = due - now(game)
    return show_seconds(math.ceil(seconds / HOUR) * HOUR if seconds > DAY else seconds)
