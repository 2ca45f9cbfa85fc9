"""Reading `/command option:value` the way Discord's client does, and refusing what it would refuse."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from discord import AppCommandOptionType as Kind

from pulpbot.practice.faults import Unplayable, nearest, quoted
from pulpbot.practice.script import first_word, read_channel, read_seat
from pulpbot.practice.transcript import Payload

LONGEST_TEXT = 6000
LARGEST_NUMBER = 2**53 - 1
LARGEST_FILE = 25 * 2**20

_QUOTED = r'["“„”](?:\\.|[^"“”\\])*["“”]'
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Seat:
    name: str


@dataclass(frozen=True)
class Channel:
    name: str


Value = str | int | float | bool | Seat | Channel | tuple[str, bytes]
# Each command's full name ("gm roll"), with its options by name.
Commands = Mapping[str, Mapping[str, Payload]]


def find_command(typed: str, commands: Commands) -> tuple[str, str]:
    """The command's full name, and the text that follows it."""
    name, rest = "", typed.removeprefix("/")
    while name not in commands:
        group = name
        word, rest = first_word(rest)
        name = f"{group} {word.lower()}".strip()
        if word and any(f"{command} ".startswith(f"{name} ") for command in commands):
            continue
        if group:
            members = [command.removeprefix(f"{group} ") for command in commands if command.startswith(f"{group} ")]
            raise Unplayable(f"There is no command {quoted('/' + name)}. After /{group} comes: {', '.join(members)}.")
        guess = nearest(name, {command.split()[0] for command in commands})
        raise Unplayable(f"There is no command {quoted('/' + name)} here." + (f" Try /{guess}." if guess else ""))
    return name, rest


def split_options(text: str, names: Iterable[str], owner: str) -> dict[str, str]:
    """What was typed for each name, in the order typed. Text before any `name:` goes to the first name."""
    known = {name.lower(): name for name in names}
    marks = _option_marks(text, known, owner)
    ends = [*(mark.start() for mark in marks), len(text)]
    pairs = [(known[mark["name"].lower()], text[mark.end() : end]) for mark, end in zip(marks, ends[1:], strict=True)]
    if lead := text[: ends[0]].strip():
        if not known:
            raise Unplayable(f"{owner} takes no options, but was given {quoted(lead)}.")
        pairs.insert(0, (next(iter(known.values())), lead))
    typed: dict[str, str] = {}
    for name, value in pairs:
        if name in typed:
            raise Unplayable(f"{owner} was given `{name}` twice. If it is part of a value, put the value in quotes.")
        typed[name] = unquote(value.strip())
    return typed


def unquote(value: str) -> str:
    if re.fullmatch(_QUOTED, value):
        return re.sub(r'\\(["“”\\])', r"\1", value[1:-1])
    if value.startswith(('"', "“", "„")) and not re.match(_QUOTED, value):
        raise Unplayable(f"The quotes in {value[:60]} are never closed.")
    return value


def _option_marks(text: str, known: Mapping[str, str], owner: str) -> list[re.Match[str]]:
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "(?!)"
    pattern = rf"(?<![^\s:]){_QUOTED}|(?<!\S)(?:(?P<name>{names})\s*:|(?P<stray>[a-z_][\w-]*):(?!//|\\))"
    marks = []
    for mark in re.finditer(pattern, text, re.IGNORECASE):
        if mark["name"] and mark["name"].lower() in known:
            marks.append(mark)
        elif stray := mark["stray"]:
            guess = nearest(stray, known)
            # Prose has a space after its colon ("he says: run"); an option usually has none.
            if guess or text[mark.end() : mark.end() + 1].strip():
                advice = f"Try `{guess}:`" if guess else f"Its options: {', '.join(known) or 'none'}"
                raise Unplayable(f"{owner} has no option {quoted(stray)}. {advice}. Plain text can go in quotes.")
    return marks


def read_options(command: str, text: str, options: Mapping[str, Payload], folder: Path) -> dict[str, Value]:
    typed = split_options(text, options, f"/{command}")
    missing = [f"`{name}`" for name, option in options.items() if option.get("required") and name not in typed]
    if missing:
        raise Unplayable(f"/{command} needs {', '.join(missing)}.")
    return {name: read_value(options[name], value, folder) for name, value in typed.items()}


def read_value(option: Payload, typed: str, folder: Path) -> Value:
    name, kind = option["name"], Kind(option["type"])
    if not typed.strip():
        raise Unplayable(f"`{name}` was given no value.")
    if option.get("choices"):
        return _choice(option, typed)
    match kind:
        case Kind.string:
            shortest, longest = option.get("min_length", 1), option.get("max_length", LONGEST_TEXT)
            if not shortest <= len(typed) <= longest:
                raise Unplayable(f"`{name}` takes {shortest} to {longest} characters, not {len(typed)}.")
            return typed
        case Kind.integer | Kind.number:
            return _number(option, typed)
        case Kind.boolean:
            if typed.lower() not in _TRUTH:
                raise Unplayable(f"`{name}` is true or false, not {quoted(typed)}.")
            return _TRUTH[typed.lower()]
        case Kind.user | Kind.mentionable:
            return Seat(read_seat(typed))
        case Kind.channel:
            return Channel(read_channel(typed))
        case Kind.attachment:
            return _attachment(typed, folder)
    raise Unplayable(f"The practice table cannot fill `{name}`, which takes a {kind.name}.")


def _choice(option: Payload, typed: str) -> Value:
    for key in ("value", "name"):
        for choice in option["choices"]:
            if str(choice[key]).casefold() == typed.casefold():
                value: Value = choice["value"]
                return value
    values = ", ".join(str(choice["value"]) for choice in option["choices"])
    raise Unplayable(f"`{option['name']}` is one of {values}; not {quoted(typed)}.")


def _number(option: Payload, typed: str) -> int | float:
    whole = option["type"] == Kind.integer.value
    digits = typed.replace("−", "-")
    if not re.fullmatch(r"[+-]?\d+" if whole else r"[+-]?(\d+(\.\d*)?|\.\d+)", digits):
        raise Unplayable(f"`{option['name']}` takes a {'whole ' if whole else ''}number, not {quoted(typed)}.")
    number = float(digits)
    if number < (least := option.get("min_value", -LARGEST_NUMBER)):
        raise Unplayable(f"`{option['name']}` must be at least {least}, not {quoted(typed)}.")
    if number > (most := option.get("max_value", LARGEST_NUMBER)):
        raise Unplayable(f"`{option['name']}` must be at most {most}, not {quoted(typed)}.")
    return int(number) if whole else number


def _attachment(typed: str, folder: Path) -> tuple[str, bytes]:
    try:
        path = Path(typed).expanduser()
        with (path if path.exists() else folder / path).open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise Unplayable(f"Cannot read the file {typed}: {getattr(error, 'strerror', error)}.") from None
    if len(content) > LARGEST_FILE:
        raise Unplayable(f"{path.name} is over the upload limit of {LARGEST_FILE // 2**20} MiB.")
    return path.name, content
