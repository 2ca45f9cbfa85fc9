"""Reading the JSON files that people import, with refusals that name the line or the field."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import ValidationError

from pulpbot.core.state import Stored
from pulpbot.core.upgrades import Edit, current_version, edits_since
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import clip, listed, one_line

_NO_SUCH_FIELD = "no such field was expected. Check its spelling, or remove it"
_COMMANDS = {"pulpbot-game": "game", "pulpbot-character": "character"}

M = TypeVar("M", bound=Stored)


class Mistake(Refusal):
    def __init__(self, field: str, expected: str) -> None:
        shown = clip(one_line(field.strip(".")), 100).replace("`", "'")
        super().__init__(f"Nothing was imported. `{shown}` in that file: {expected}.")


def _advice(wanted: str) -> str:
    return f"Attach a file made by `/{_COMMANDS[wanted]} export`"


@contextmanager
def reading_json(wanted: str) -> Iterator[None]:
    advice = _advice(wanted)
    try:
        yield
    except json.JSONDecodeError as error:
        where = f"Line {error.lineno}, column {error.colno}"
        raise Refusal(f"Nothing was imported. {where} is not JSON: {error.msg}. {advice}.") from None
    except UnicodeError:
        raise Refusal(f"Nothing was imported. That file is not UTF-8 text. Save it as UTF-8. {advice}.") from None
    except (ValueError, RecursionError):
        raise Refusal(f"Nothing was imported. That file nests too deep or has too long a number. {advice}.") from None


def as_word(value: object) -> str:
    """One of a format's own words, however it was spaced or capitalised."""
    return one_line(str(value)).casefold()


def edits_for(file: object, wanted: str) -> list[Edit]:
    """Checks a file's `format` and `version` and takes them out. The edits bring the rest up to date."""
    fields = file if isinstance(file, dict) else {}
    noun, given = _COMMANDS[wanted], _COMMANDS.get(as_word(fields.pop("format", "")))
    if given is None:
        raise Mistake("format", f'expected "{wanted}". {_advice(wanted)}')
    if given != noun:
        raise Refusal(f"That file holds a {given}, not a {noun}. Use `/{given} import`.")
    known = [str(version) for version in range(1, current_version() + 1)]
    if (version := as_word(fields.pop("version", "")).removesuffix(".0")) not in known:
        raise Mistake(
            "version", f"expected {listed(known, 'or')}. If a newer Pulpbot wrote it, ask your host to upgrade"
        )
    return edits_since(int(version))


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise Mistake(name, "given twice in one place, where once was expected")
        found[name] = value
    return found


def checked(model: type[M], data: object, where: str) -> M:
    try:
        return model.from_stored(json.dumps(data, allow_nan=False))
    except ValidationError as error:
        first = error.errors()[0]
        expected = first["msg"][0].lower() + first["msg"][1:]
        is_extra = first["type"] in ("extra_forbidden", "unexpected_keyword_argument")
        raise Mistake(where + "".join(map(_step, first["loc"])), _NO_SUCH_FIELD if is_extra else expected) from None
    except ValueError:
        raise Mistake(where, "expected only ordinary numbers, with no NaN or Infinity") from None


def refuse_extras(given: object, known: object, where: str) -> None:
    for field in _extras(given, known, where):
        raise Mistake(field, _NO_SUCH_FIELD)


def _extras(given: object, known: object, where: str) -> Iterator[str]:
    if given == known:
        return
    if isinstance(given, dict) and isinstance(known, dict):
        for name, value in given.items():
            yield from _extras(value, known[name], where + _step(name)) if name in known else [where + _step(name)]
    elif isinstance(given, list) and isinstance(known, list):
        for place, (value, counterpart) in enumerate(zip(given, known, strict=False)):
            yield from _extras(value, counterpart, where + _step(place))


def _step(part: int | str) -> str:
    return f"[{part}]" if isinstance(part, int) else f".{part}"
