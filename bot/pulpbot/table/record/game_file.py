"""A whole game as one JSON file. It names no GM or server: those belong to wherever it is imported."""

import base64
import hashlib
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import IO, Annotated, Any

from pydantic import AwareDatetime, Field

from pulpbot.core.json_files import Mistake, as_word, checked, edits_for, reading_json, refuse_extras
from pulpbot.core.messages import GM
from pulpbot.core.state import MOST_ENTITIES, Change, Damaged, Entity, Game, Header, Key, Stored
from pulpbot.core.unzipping import unzipped
from pulpbot.core.upgrades import Upgrader, as_text, current_version
from pulpbot.referee.requests import open_again
from pulpbot.store import games, log, pictures
from pulpbot.store.entries import LogEntry, Row, is_sound
from pulpbot.store.staging import Imported, Picture, Piece
from pulpbot.store.walking import give_way, walk
from pulpbot.table.record.access import Access
from pulpbot.table.record.json_stream import LARGEST_ITEM, JsonStream
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import one_line, quoted
from pulpbot.world.ground.layout import LaidMap, Layout, ground
from pulpbot.world.ground.plans import MapMistake, check_map
from pulpbot.world.ground.sight import view_for
from pulpbot.world.portable import need_name, need_one_of, need_within
from pulpbot.world.sheets import Sheet

FORMAT = "pulpbot-game"
# As much as a log that is twice full could come to, zipped and not.
MOST_BYTES = 2 * log.MOST_BYTES
_MOST_UNZIPPED = 100 * MOST_BYTES
# An id above this is a Discord user's, not one that the game gave out.
LAST_OWN_ID = 2**32
LARGEST_ID = 2**63 - 1
# Seats and the like are kept even in a game that is full.
_MOST_ENTITIES = 2 * MOST_ENTITIES

_Id = Annotated[int, Field(ge=0, le=LARGEST_ID)]


class _FiledEntry(LogEntry):
    at: AwareDatetime
    actor_id: _Id
    channel_id: _Id | None = None
    can_undo: bool
    undone: bool


class _FiledEntity(Stored):
    kind: str
    data: dict[str, Any]


class _FiledPicture(Stored):
    sha256: str
    webp: str


async def write_game(access: Access) -> AsyncIterator[str]:
    """The game as of one moment, though play goes on. One entity or entry to a line makes a mistake easy to find."""
    database, game_id = access.database, access.asker.game.id
    async with database.reading_at_length() as db:
        header, entities = (await open_again(db, game_id)).header, await games.entities(db, game_id)
        ids, undone = range(await log.newest_id(db, game_id) + 1), await log.undone_ids(db, game_id)
        unread, digests = await log.length(db, game_id), await pictures.digests(db, game_id)
    yield f'{{"format": "{FORMAT}", "version": {current_version()}, "last_id": {header.last_id},\n"entities": ['
    comma = ""
    for kind, entity_id, data in entities:
        await give_way(database)
        if is_sound(kind, entity_id, data):
            yield f'{comma}\n{{"kind": {as_text(kind)}, "data": {data}}}'
            comma = ","
        else:
            access.note(Damaged(kind, entity_id, data))
    yield '\n],\n"log": ['
    comma = ""
    async for row in walk(database, game_id, ids):
        unread -= 1
        if line := await _filed(access, row, row.id in undone):
            yield f"{comma}\n{line}"
            comma = ","
    if unread:
        raise Refusal("Part of the game was erased while I wrote it out, so I kept nothing. Try it again.")
    for number, digest in enumerate(digests):
        async with database.reading_at_length() as db:
            content = await pictures.find(db, game_id, digest)
        if not content:
            raise Refusal("The maps changed while I wrote the game out, so I kept nothing. Try it again.")
        yield ",\n" if number else '\n],\n"pictures": [\n'
        yield f'{{"sha256": "{digest}", "webp": "{base64.b64encode(content).decode()}"}}'
    yield "\n]}\n"


async def _filed(access: Access, row: Row, undone: bool) -> str:
    entry = await access.open(row, whole=True)
    if entry and entry.is_kept_to_self:
        entry.messages, entry.dice, entry.secret_dice, entry.receipt = [], [], [], ""
    if not entry or not (entry.messages or entry.changes or entry.receipt):
        return ""
    # What a whole server could read needs no channel, and so can be read wherever the game goes.
    if not (entry.is_public and entry.channel_id) or await access.asker.caller.is_open(entry.channel_id):
        entry.channel_id = None
    filed = _FiledEntry.model_construct(**vars(entry), can_undo=bool(row.can_undo), undone=undone)
    return filed.model_dump_json(exclude={"messages": {"__all__": {"controls"}}})


def read_game(file: IO[bytes]) -> Iterator[Piece]:
    with reading_json(FORMAT):
        # The version comes first in an export, but an editor may have sorted the fields.
        fields: dict[str, Any] = {}
        for name, _, value in JsonStream(unzipped(file, _MOST_UNZIPPED)).pieces():
            yield None
            fields |= {name: value} if name in ("format", "version") else {}
            if len(fields) == 2:
                break
        yield from _read_fields(file, Upgrader(edits_for(fields, FORMAT)))


def _read_fields(file: IO[bytes], upgrader: Upgrader) -> Iterator[Piece]:
    fields: dict[str, Any] = dict.fromkeys(["format", "version", "last_id", "entities", "log"]) | {"pictures": []}
    # Each with where it was in the file.
    entities: dict[Key, tuple[str, str]] = {}
    size = 0
    for name, place, value in JsonStream(unzipped(file, _MOST_UNZIPPED)).pieces():
        if place is None:
            refuse_extras({name: None}, dict.fromkeys(fields), "")
            fields[name] = value
        elif name == "log":
            yield _read_entry(upgrader.entry(value), f"log[{place}]")
            continue
        elif name == "pictures":
            if place >= pictures.MOST_PICTURES:
                raise Mistake("pictures", f"expected at most {pictures.MOST_PICTURES}")
            yield _read_picture(value, f"pictures[{place}]")
        elif name == "entities":
            size += _read_entity(upgrader, value, f"entities[{place}]", entities)
            if place >= _MOST_ENTITIES or size > LARGEST_ITEM:
                raise Mistake("entities", f"expected at most {_MOST_ENTITIES:,}, in {LARGEST_ITEM >> 20} MB")
        yield None
    for name in ("entities", "log", "pictures"):
        if fields[name] != []:
            raise Mistake(name, "expected a list")
    if not isinstance(last_id := fields["last_id"], int) or not 0 <= last_id < LAST_OWN_ID:
        raise Mistake("last_id", "expected a whole number, the highest id that the game has given out")
    game = Game(0, Header(last_id=last_id), {key: text for key, (text, _) in entities.items()})
    yield game.header
    for (kind, entity_id), (text, where) in entities.items():
        need_within(f"{where}.id", entity_id, 0, last_id if entity_id < LAST_OWN_ID else LARGEST_ID)
        _try_out(Entity.kinds[kind].from_stored(text), game, where)
        yield Change(kind, entity_id, None, text)


def _read_picture(data: object, where: str) -> Picture:
    from pulpbot.world.ground.files import is_background

    filed, content = checked(_FiledPicture, data, where), b""
    with suppress(ValueError):
        content = base64.b64decode(filed.webp)
    if hashlib.sha256(content).hexdigest() != filed.sha256 or not is_background(content):
        raise Mistake(f"{where}.webp", "expected a map's picture as it was exported")
    return Picture(filed.sha256, content)


def _check_map(laid: LaidMap, where: str) -> None:
    try:
        if laid.map:
            check_map(laid.map, laid.places)
    except MapMistake as mistake:
        raise Mistake(where, mistake.cause) from None


def _read_entry(data: object, where: str) -> Imported:
    filed = checked(_FiledEntry, data, where)
    for number, change in enumerate(filed.changes):
        _check_change(change, f"{where}.changes[{number}]")
    entry = LogEntry.model_construct(**{field: getattr(filed, field) for field in LogEntry.model_fields})
    entry.messages = [message.model_copy(update={"controls": ()}) for message in entry.messages]
    return Imported(Row.of(entry, filed.can_undo, filed.undone, imported=True), entry.others_named)


def _read_entity(upgrader: Upgrader, data: object, where: str, found: dict[Key, tuple[str, str]]) -> int:
    """Adds it to those found, and returns its size."""
    filed = checked(_FiledEntity, data, where)
    if not (named := upgrader.named("entity", as_word(filed.kind), filed.data)):
        return 0
    need_one_of(f"{where}.kind", named[0], Entity.kinds)
    entity = checked(Entity.kinds[named[0]], named[1], f"{where}.data")
    if (entity.kind, entity.id) in found:
        raise Mistake(f"{where}.data.id", f"expected an id that no other {entity.kind} has")
    if isinstance(entity, Sheet):
        entity.name = one_line(entity.name)
    if isinstance(entity, LaidMap):
        _check_map(entity, f"{where}.data")
    text = entity.model_dump_json()
    found[entity.kind, entity.id] = text, f"{where}.data"
    return len(text)


def _try_out(entity: Entity, game: Game, where: str) -> None:
    """Showing it makes the rules look up its weapons, skills and so on, whatever its system."""
    try:
        entity.screen(game)
        if isinstance(entity, Layout):
            # Positions, and what was seen, must fit the map.
            ground(game).known()
            view_for(game, GM)
        if isinstance(entity, Sheet):
            need_name(f"{where}.name", entity.name)
            entity.card(game)
            entity.settables()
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
        if not is_sound(change.kind, change.id, text):
            raise Mistake(f"{where}.{side}", f"expected {change.kind} {change.id} as it was exported")
        if text and change.kind == LaidMap.kind:
            _check_map(LaidMap.from_stored(text), f"{where}.{side}")
