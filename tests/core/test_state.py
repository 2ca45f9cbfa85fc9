import pytest

import pulpbot_cogs  # noqa: F401  Importing the cogs registers every entity and action.
from pulpbot.core.action import Action
from pulpbot.core.state import Entity, Game, Header
from pulpbot.systems.crimefighters.cases.reading import shipped_cases
from pulpbot.table.record.transfer import ImportGame
from pulpbot.world.clock import Clock
from pulpbot.world.ground.model import MapState

PLAIN = {"integer": 7, "number": 0.5, "boolean": True, "string": "Zoë *'\"", "null": None}
# ImportGame carries a whole file, so it is never put on a button.
STORED = [
    cls
    for cls in (*Entity.kinds.values(), *Action.kinds.values())
    if cls.__module__.startswith("pulpbot") and cls is not ImportGame
]
# These check what their text means, so a made-up one will not do.
CASE = shipped_cases().things[0]
REAL = {
    "Case": CASE,
    "MapState": MapState(swung=(1,), seen_doors=((1, True),), seen_squares="1f", seen_walls="a"),
    "Event": next(event for scene in CASE.scenes for event in scene.events),
    "Drug": next(drug for scene in CASE.scenes for drug in scene.drugs),
}


def sample(schema, definitions, depth=0):
    """A value for a JSON schema, with every field filled in."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return REAL.get(name) or sample(definitions[name], definitions, depth + 1)
    if kinds := schema.get("anyOf") or schema.get("oneOf"):
        return sample(kinds[-1 if depth > 4 else 0], definitions, depth)
    if "enum" in schema or "const" in schema:
        return schema.get("const", schema.get("enum", [None])[-1])
    if schema.get("type") == "array":
        items = schema.get("prefixItems") or [schema["items"]] * (depth <= 4)
        return [sample(item, definitions, depth) for item in items]
    if schema.get("type") == "object":
        return {name: sample(field, definitions, depth) for name, field in schema.get("properties", {}).items()}
    if schema.get("format") == "date-time":
        return "1937-05-06T19:25:00Z"
    return schema.get("maximum", PLAIN[schema.get("type", "string")])


@pytest.mark.parametrize("cls", STORED, ids=lambda cls: cls.__name__)
def test_everything_stored_comes_back_the_same(cls):
    schema = cls.model_json_schema()
    stored = cls.model_validate(sample(schema, schema.get("$defs", {})))
    # These last for one command.
    passing = {name: f.get_default(call_default_factory=True) for name, f in cls.model_fields.items() if f.exclude}
    assert cls.from_stored(stored.model_dump_json()) == stored.model_copy(update=passing)


def test_looking_changes_nothing_and_a_change_can_be_put_back():
    game = Game(1, Header(), {})
    clock = game.one(Clock)
    assert game.changes() == []
    clock.now = 5
    [change] = game.changes()
    later = Game(1, Header(), {(change.kind, change.id): change.after})
    assert later.one(Clock).now == 5
    later.restore(change)
    assert later.one(Clock).now == 0
