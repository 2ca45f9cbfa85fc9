"""Keeping one user, or one server, from taking everyone's time."""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import Callable
from weakref import WeakValueDictionary

from pulpbot.core.turn import Caller
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted

COMMANDS_A_MINUTE = 300
# Exports, imports and erasures, which may read a whole log.
SLOW_COMMANDS_A_MINUTE = 10
PICTURES_A_MINUTE = 30
COMMANDS_IN_A_COMMIT = 4

_MINUTE = 60


class _Allowance:
    """So many for each user, in the minute that starts with their first."""

    def __init__(self, most: int, noun: str, clock: Callable[[], float]) -> None:
        self._most = most
        self._noun = noun
        self._clock = clock
        # When each user's minute ends, soonest first, and how many they have used.
        self._minutes: OrderedDict[int, tuple[float, int]] = OrderedDict()

    def use(self, user_id: int) -> None:
        now = self._clock()
        while self._minutes and next(iter(self._minutes.values()))[0] <= now:
            self._minutes.popitem(last=False)
        ends, used = self._minutes.get(user_id, (now + _MINUTE, 0))
        if used >= self._most:
            wait = counted(math.ceil(ends - now), "second")
            raise Refusal(f"That is more than {self._most} {self._noun} in a minute. Try again in {wait}.")
        self._minutes[user_id] = ends, used + 1


class RateLimits:
    """Each user's rate of commands, counted across all their servers."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.commands = _Allowance(COMMANDS_A_MINUTE, "commands", clock)
        self.slow_commands = _Allowance(SLOW_COMMANDS_A_MINUTE, "exports, imports or erasures", clock)
        self.pictures = _Allowance(PICTURES_A_MINUTE, "pictures", clock)


class Queues:
    """A server gets only a few places in each commit, so a flood waits behind itself and nobody else waits for it."""

    def __init__(self) -> None:
        self._places: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, caller: Caller) -> asyncio.Semaphore:
        return self._places.setdefault(caller.guild_id or caller.user_id, asyncio.Semaphore(COMMANDS_IN_A_COMMIT))
