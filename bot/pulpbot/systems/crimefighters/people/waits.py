"""How long there is to go, for waits that run to days."""

import math

from pulpbot.core.state import Game
from pulpbot.words.units import DAY, HOUR, show_seconds
from pulpbot.world.clock import now


def show_wait(game: Game, due: int) -> str:
    """Past a day it is rounded up to the hour: nobody wants the seconds of a month."""
    seconds = due - now(game)
    return show_seconds(math.ceil(seconds / HOUR) * HOUR if seconds > DAY else seconds)
