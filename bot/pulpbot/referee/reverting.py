"""Taking one change out of an entity that has changed in other ways since."""

import json
from dataclasses import replace
from typing import Any

from pulpbot.core.state import EVERY_FIELD, Change, Entity, Game


class Overtaken(Exception):
    """The same value has been changed again."""


def keeping_later_changes(game: Game, change: Change) -> Change:
    """The change, with a before-image that differs from the present only where the change itself did."""
    if game.stands_as_left_by(change):
        return change
    kind = Entity.kinds[change.kind]
    present = game.get(kind, change.id)
    if present is None or change.before is None or change.after is None:
        raise Overtaken
    images = (kind.from_stored(change.before), kind.from_stored(change.after), present)
    reverted = _revert(*(image.model_dump(mode="json", context=EVERY_FIELD) for image in images))
    return replace(change, before=json.dumps(reverted))


def _revert(before: Any, after: Any, present: Any) -> Any:
    if before == after:
        return present
    if present == after:
        return before
    images = (before, after, present)
    if all(isinstance(image, dict) and image.keys() == before.keys() for image in images):
        return {name: _revert(before[name], after[name], present[name]) for name in before}
    if all(isinstance(image, list) and len(image) == len(before) for image in images):
        return [_revert(*items) for items in zip(*images, strict=True)]
    raise Overtaken
