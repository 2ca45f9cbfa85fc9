"""Reading the JSON files that people import, with refusals that name the line or the field."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from pulpbot.game.refusal import Refusal
from pulpbot.game.state import EVERY_FIELD
from pulpbot.game.text import clip, one_line

VERSION = 1
_COMMANDS = {"pulpbot-game": "game", "pulpbot-character": "character"}

M = TypeVar("M", bound=BaseModel)


class Mistake(Refusal):
    def __init__(self, field: str, expected: str) -> None:
        shown = clip(one_line(field.strip(".")), 100).replace("`", "'")
        super().__init__(f"Nothing was imported. `{shown}` in that file: {expected}.")


def read_file(content: bytes, wanted: str) -> dict[str, Any]:
    """Everything in a file of the wanted format but its `format` and `version`."""
    noun = _COMMANDS[wanted]
    advice = f"Attach a file made by `/{noun} export`."
    try:
        found = json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"Line {error.lineno}, column {error.colno}"
        raise Refusal(f"Nothing was imported. {where} is not JSON: {error.msg}. {advice}") from None
    except UnicodeDecodeError:
        raise Refusal(f"Nothing was imported. That file is not UTF-8 text. Save it as UTF-8. {advice}") from None
    except (ValueError, RecursionError):
        raise Refusal(f"Nothing was imported. That file nests too deep or has too long a number. {advice}") from None
    given = _COMMANDS.get(str(found.pop("format", ""))) if isinstance(found, dict) else None
    if given is None:
        raise Mistake("format", f'expected "{wanted}". {advice[:-1]}')
    if given != noun:
        raise Refusal(f"That file holds a {given}, not a {noun}. Use `/{given} import`.")
    if found.pop("version", None) != VERSION:
        raise Mistake("version", f"expected {VERSION}. If a newer Pulpbot wrote it, ask your host to upgrade")
    return dict(found)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise Mistake(name, "given twice in one place, where once was expected")
        found[name] = value
    return found


def checked(model: type[M], data: object, where: str) -> M:
    """A misspelt field is refused too: left to its default, it would quietly lose a value."""
    try:
        parsed = model.model_validate_json(json.dumps(data))
    except ValidationError as error:
        first = error.errors()[0]
        expected = first["msg"][0].lower() + first["msg"][1:]
        raise Mistake(where + "".join(map(_step, first["loc"])), expected) from None
    refuse_extras(data, parsed.model_dump(mode="json", context=EVERY_FIELD), where)
    return parsed


def refuse_extras(given: object, known: object, where: str) -> None:
    for field in _extras(given, known, where):
        raise Mistake(field, "no such field was expected. Check its spelling, or remove it")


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
