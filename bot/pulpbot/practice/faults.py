"""The two ways a line of play goes wrong: the script's fault, or the bot's."""

import logging
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rapidfuzz import fuzz, process

from pulpbot.practice.transcript import Seen


class Unplayable(Exception):
    """What Discord's client would not send. The table adds the line number."""


class ScriptError(Exception):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line = line
        self.reason = reason


class BotError(Exception):
    """An unhandled error in the bot, at line 0 if it was starting. `seen` is what the line showed in spite of it."""

    def __init__(self, line: int, error: BaseException, seen: list[Seen]) -> None:
        self.line = line
        self.seen = seen
        self.traceback = "".join(traceback.format_exception(error)).rstrip()
        super().__init__(f"{f'line {line}' if line else 'the start'}: the bot failed.\n{self.traceback}")


class BadAnswer(Exception):
    """The bot raised nothing, but Discord would have shown a failure."""


class LoggedErrors(logging.Handler):
    """Collects errors that were caught and logged, which is all discord.py does with some."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._errors: list[BaseException] = []

    def emit(self, record: logging.LogRecord) -> None:
        error = getattr(record, "error", None) or (record.exc_info and record.exc_info[1])
        self._errors.append(error if isinstance(error, BaseException) else BadAnswer(record.getMessage()))

    def take(self) -> list[BaseException]:
        errors, self._errors = self._errors, []
        return errors

    @contextmanager
    def listening(self) -> Iterator[None]:
        loggers = [logging.getLogger("pulpbot"), logging.getLogger("discord")]
        for logger in loggers:
            logger.addHandler(self)
        try:
            yield
        finally:
            for logger in loggers:
                logger.removeHandler(self)


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` is probably a slip for."""
    match = process.extractOne(typed.casefold(), list(names), scorer=fuzz.ratio, score_cutoff=75)
    return match[0] if match else None


def quoted(typed: str) -> str:
    """The user's words for an error message, cut short so that the message stays one line."""
    return f'"{typed}"' if len(typed) <= 60 else f'"{typed[:60]}…"'
