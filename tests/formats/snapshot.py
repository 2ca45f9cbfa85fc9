"""Every stored field with its types and default, and what a change to one would do to data that is already stored."""

import inspect
import json
import re
from pathlib import Path

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import PydanticUndefined

FOLDER = Path(__file__).parent / "schemas"
REQUIRED = "(required)"
_LOWEST = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_HIGHEST = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_EXACT = ("format", "pattern")


class _AsStored(GenerateJsonSchema):
    def field_is_present(self, field):
        return not field.get("serialization_exclude")

    def get_default_value(self, schema):
        if make := schema.get("default_factory"):
            return make() if make() == make() else "(random)"
        return schema.get("default", PydanticUndefined)


def _is_abstract(model):
    """A base for actions that cannot itself be played, and so was never stored."""
    ways = [
        getattr(model, way)
        for way in ("resolve", "run", "read", "review")
        if inspect.isfunction(getattr(model, way, None))
    ]
    return ways and all(
        way.__qualname__.split(".")[0] in ("Action", "StoreAction", "View", "ReviewsSecretRolls") for way in ways
    )


def fields_of(models):
    """{path: [types, default]}, with no trace of any Python name."""
    found = {}
    for path, model in models.items():
        if _is_abstract(model):
            continue
        schema = model.model_json_schema(by_alias=False, schema_generator=_AsStored)
        _flatten(path, schema, None, schema.get("$defs", {}), found)
    return {path: [sorted(types, key=str), default] for path, (types, default) in sorted(found.items())}


def _flatten(path, schema, default, definitions, found, within=()):
    types, _ = found.setdefault(path, ([], default))
    name = schema.get("$ref", "").rpartition("/")[2]
    if parts := [definitions[name]] if name else schema.get("anyOf") or schema.get("oneOf"):
        for part in parts if name not in within else ():
            _flatten(path, part, default, definitions, found, (*within, name) if name else within)
        return
    limits = {limit: schema[limit] for limit in (*_LOWEST, *_HIGHEST, *_EXACT) if limit in schema}
    choices = [schema["const"]] if "const" in schema else schema.get("enum", [])
    own = [{"is": choice} for choice in choices] or [{"type": schema.get("type", "any")} | limits]
    types += [each for each in own if each not in types]
    inner = {str(place): (item, None) for place, item in enumerate(schema.get("prefixItems", ()))}
    if isinstance(each := schema.get("items", schema.get("additionalProperties")), dict):
        inner["*"] = each, None
    inner |= {"(keys)": (schema["propertyNames"], None)} if "propertyNames" in schema else {}
    for field, part in schema.get("properties", {}).items():
        inner[field] = part, REQUIRED if field in schema.get("required", ()) else part.get("default")
    for field, (part, its_default) in inner.items():
        _flatten(f"{path}.{field}", part, its_default, definitions, found, within)


def write(name, version, fields):
    rows = ",\n".join(f"{json.dumps(path)}: {json.dumps(field)}" for path, field in fields.items())
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.json").write_text(f'{{"version": {version}, "fields": {{\n{rows}\n}}}}\n', encoding="utf-8")


def read(name):
    snapshot = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    return snapshot["version"], snapshot["fields"]


def _is_within(path, outer):
    return f"{path}.".startswith(f"{outer}.")


def _after(edits, old, new):
    """The old fields as those edits leave them."""
    old = dict(old)
    for edit in edits:
        # Converting a whole entity says nothing of what became of each field.
        if edit.verb == "convert" and re.fullmatch(r"(entity\.|action\.)?\w+", edit.path):
            continue
        if edit.verb == "fill":
            old[edit.path] = [old.get(edit.path, [[]])[0], REQUIRED]
            continue
        taken = {path: old.pop(path) for path in list(old) if _is_within(path, edit.path)}
        if edit.verb == "rename":
            to = f"{edit.path.rpartition('.')[0]}.{edit.new_name}"
            old |= {to + path.removeprefix(edit.path): field for path, field in taken.items()}
        elif edit.verb == "convert" and taken:
            old |= {path: field for path, field in new.items() if _is_within(path, edit.path)}
            old[edit.path] = [new.get(edit.path, [[]])[0], taken[edit.path][1]]
    return old


def _takes(new, old):
    if "is" in old and "is" not in new:
        old = {"type": {str: "string", int: "integer", bool: "boolean"}.get(type(old["is"]))}
    kinds = ("any", old.get("type"), "number" * (old.get("type") == "integer"))
    return new == old or (
        new.get("type", "one value") in kinds
        and all(limit in old and new[limit] <= old[limit] for limit in _LOWEST if limit in new)
        and all(limit in old and new[limit] >= old[limit] for limit in _HIGHEST if limit in new)
        and all(new[limit] == old.get(limit) for limit in _EXACT if limit in new)
    )


def _same_default(new, old):
    """A default that is itself a model may gain fields, and its own are judged under their own paths."""
    return old == REQUIRED or new == old or (isinstance(old, dict) and isinstance(new, dict) and old and new)


def breaks(old, new, edits):
    """Each way in which data stored under the old fields would fail to open, or would change its meaning."""
    old = _after(edits, old, new)
    for path, (types, default) in old.items():
        parent = path.rpartition(".")[0]
        if path not in new:
            # A mapping that now takes any key has no `(keys)`.
            if (parent in new or parent not in old) and not path.endswith("(keys)"):
                yield f"{path} is gone"
        elif not all(any(_takes(now, then) for now in new[path][0]) for then in types):
            yield f"{path} has another type"
        elif not _same_default(new[path][1], default):
            yield f"{path} has another default"
    for path, (_, default) in new.items():
        was_there = {"type": "object"} in old.get(path.rpartition(".")[0], [[]])[0]
        if path not in old and was_there and (default == REQUIRED or path.endswith("(keys)")):
            yield f"{path} is new, and has no default"
