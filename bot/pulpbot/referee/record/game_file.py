"""A whole game as one JSON file. It names no GM, server or channel: those belong to wherever it is imported."""

import json
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AwareDatetime, Field

from pulpbot.game.character_files import need_name, need_one_of, need_within
from pulpbot.game.json_files import VERSION, Mistake, checked, read_file, refuse_extras
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import Sheet
from pulpbot.game.state import MOST_ENTITIES, Change, Entity, Game, Header, Stored
from pulpbot.game.text import quoted
from pulpbot.store.log import LogEntry, Row
from pulpbot.store.staging import Contents

FORMAT = "pulpbot-game"
MOST_BYTES = 200 * 2**20
# An id above this is a Discord user's, not one that the game gave out.
LAST_OWN_ID = 2**32
LARGEST_ID = 2**63 - 1


class _FiledEntry(LogEntry):
    at: AwareDatetime
    actor_id: Annotated[int, Field(ge=0, le=LARGEST_ID)]
    can_undo: bool
    undone: bool


class _FiledEntity(Stored):
    kind: str
    data: dict[str, Any]


def write_game(last_id: int, entities: Iterable[tuple[str, int, str]], rows: Iterable[Row]) -> bytes:
    """One entity or entry to a line, which keeps the file small and a mistake easy to find."""
    filed = (json.dumps({"kind": kind, "data": json.loads(data)}, ensure_ascii=False) for kind, _, data in entities)
    between = ",\n"
    return (
        f'{{"format": "{FORMAT}", "version": {VERSION}, "last_id": {last_id},\n'
        f'"entities": [\n{between.join(filed)}\n],\n'
        f'"log": [\n{between.join(map(_filed, rows))}\n]}}\n'
    ).encode()


def _filed(row: Row) -> str:
    entry = _FiledEntry(**dict(row.entry()), can_undo=row.can_undo, undone=row.undone)
    return entry.model_dump_json(exclude={"messages": {"__all__": {"controls"}}})


def read_game(content: bytes) -> Contents:
    file = read_file(content, FORMAT)
    last_id, entities, entries = file.pop("last_id", None), _list(file, "entities"), _list(file, "log")
    refuse_extras(file, {}, "")
    if not isinstance(last_id, int) or not 0 <= last_id < LAST_OWN_ID:
        raise Mistake("last_id", "expected a whole number, the highest id that the game has given out")
    rows, named = [], set()
    for place, data in enumerate(entries):
        filed = checked(_FiledEntry, data, f"log[{place}]")
        for number, change in enumerate(filed.changes):
            _check_change(change, f"log[{place}].changes[{number}]")
        entry = LogEntry(**{field: getattr(filed, field) for field in LogEntry.model_fields})
        entry.messages = [message.model_copy(update={"controls": ()}) for message in entry.messages]
        rows.append(Row.of(entry, filed.can_undo, filed.undone))
        named |= entry.others_named
    return Contents(last_id, _read_entities(entities, last_id), rows, named)


def _list(file: dict[str, Any], field: str) -> list[object]:
    found = file.pop(field, None)
    if not isinstance(found, list):
        raise Mistake(field, "expected a list")
    return found


def _read_entities(entities: list[object], last_id: int) -> list[tuple[str, int, str]]:
    # Seats and the like are kept even in a game that is full.
    if len(entities) > 2 * MOST_ENTITIES:
        raise Mistake("entities", f"expected at most {2 * MOST_ENTITIES:,}")
    found: dict[tuple[str, int], Entity] = {}
    for place, data in enumerate(entities):
        where = f"entities[{place}]"
        filed = checked(_FiledEntity, data, where)
        need_one_of(f"{where}.kind", filed.kind, Entity.kinds)
        entity = checked(Entity.kinds[filed.kind], filed.data, f"{where}.data")
        need_within(f"{where}.data.id", entity.id, 0, last_id if entity.id < LAST_OWN_ID else LARGEST_ID)
        if found.setdefault((entity.kind, entity.id), entity) is not entity:
            raise Mistake(f"{where}.data.id", f"expected an id that no other {entity.kind} has")
    stored = {key: entity.model_dump_json() for key, entity in found.items()}
    game = Game(0, Header(last_id=last_id), stored)
    for place, entity in enumerate(found.values()):
        _try_out(entity, game, f"entities[{place}].data")
    return [(kind, entity_id, data) for (kind, entity_id), data in stored.items()]


def _try_out(entity: Entity, game: Game, where: str) -> None:
    """Showing it makes the rules look up its weapons, skills and so on, whatever its system."""
    try:
        entity.screen(game)
        if isinstance(entity, Sheet):
            need_name(f"{where}.name", entity.name)
            entity.card(game)
            entity.dials()
    except Refusal:
        raise
    except Exception as error:
        unknown = f", not {quoted(str(error.args[0]))}" if isinstance(error, KeyError) else ""
        raise Mistake(where, f"expected values that the rules for a {entity.kind} know{unknown}") from None


def _check_change(change: Change, where: str) -> None:
    """`/undo` will put these back."""
    need_one_of(f"{where}.kind", change.kind, Entity.kinds)
    need_within(f"{where}.id", change.id, 0, LARGEST_ID)
    for side, text in (("before", change.before), ("after", change.after)):
        try:
            fits = text is None or Entity.kinds[change.kind].model_validate_json(text).id == change.id
        except ValueError:
            fits = False
        if not fits:
            raise Mistake(f"{where}.{side}", f"expected {change.kind} {change.id} as it was exported")
