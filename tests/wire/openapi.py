"""Holding requests to Discord's own OpenAPI description, which is not part of this project."""

import json
import os
import re
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

needs_description = pytest.mark.skipif(
    not os.environ.get("DISCORD_OPENAPI"),
    reason="set DISCORD_OPENAPI to a copy of specs/openapi.json from github.com/discord/discord-api-spec",
)


@cache
def _description():
    return json.loads(Path(os.environ["DISCORD_OPENAPI"]).read_bytes())


@cache
def _templates():
    """Those with fewer blanks first, so that `@original` is not taken for a message's id."""
    paths = sorted(_description()["paths"], key=lambda path: path.count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), path) for path in paths]


def operation_of(method, path):
    template = next((template for pattern, template in _templates() if pattern.fullmatch(path)), None)
    return _description()["paths"].get(template, {}).get(method.lower())


def faults_of(method, path, body=None, query=()):
    """What the description has against a request. A body sent with files is held to the same schema."""
    operation = operation_of(method, path)
    if operation is None:
        return [f"{method} {path}: no such operation"]
    known = {parameter["name"] for parameter in operation.get("parameters", [])}
    faults = [f"no query parameter {name}" for name in query if name not in known]
    if "requestBody" in operation:
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        validator = Draft202012Validator(schema | {"components": _description()["components"]})
        if error := best_match(validator.iter_errors(_with_ids_as_text(body))):
            faults.append(f"{error.json_path}: {error.message[:300]}")
    elif body is not None:
        faults.append("it takes no body")
    return [f"{operation['operationId']}: {fault}" for fault in faults]


def _with_ids_as_text(part, place=()):
    """In three places discord.py itself sends an id as a number, where the description wants text."""
    if isinstance(part, dict):
        return {key: _with_ids_as_text(value, (*place, key)) for key, value in part.items()}
    if isinstance(part, list):
        return [_with_ids_as_text(value, place) for value in part]
    is_id = place[-2:] in {("recipient_id",), ("attachments", "id"), ("allowed_mentions", "users")}
    return str(part) if is_id and isinstance(part, int) else part
