"""A stored model cannot change in a way that harms stored data, unless an upgrade deals with it."""

from typing import Literal

import pytest
from pydantic import Field, create_model

from pulpbot.core.action import Action
from pulpbot.core.state import Stored
from pulpbot.core.upgrades import convert, current_version, edits_since, fill, remove, rename
from tests.formats import snapshot
from tests.formats.write import COMING, stored_fields

RELEASED = sorted({path.stem for path in snapshot.FOLDER.glob("*.json")} - {COMING})


@pytest.fixture(scope="module")
def fields():
    return stored_fields()


@pytest.mark.parametrize("release", RELEASED)
def test_every_change_since_a_release_has_an_upgrade(release, fields):
    version, old = snapshot.read(release)
    assert list(snapshot.breaks(old, fields, edits_since(version))) == [], "Add edits to UPGRADES in game/upgrades.py"


def test_the_snapshot_is_not_stale(fields):
    is_fresh = snapshot.read(COMING) == (current_version(), fields)
    assert is_fresh, "Run: python -m tests.formats.write schema"


def gun(**fields):
    """The fields of a hero who carries guns like this."""
    model = create_model("Gun", __base__=Stored, **fields)
    return snapshot.fields_of({"entity.hero": create_model("Hero", __base__=Stored, guns=(list[model], []))})


ROUNDS = "entity.hero.guns.*.rounds"
CHOICE = Literal["full", "empty"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ((int, 6), {"rounds": (int, 6), "jammed": (bool, False)}),
        ((int, 6), {"rounds": (int | None, 6)}),
        ((int, ...), {"rounds": (float, 6)}),
        ((int, Field(le=6)), {"rounds": (int, Field(le=8))}),
        ((CHOICE, "full"), {"rounds": (CHOICE | Literal["half"], "full")}),
        ((CHOICE, "full"), {"rounds": (str, "full")}),
    ],
)
def test_a_compatible_change_needs_no_upgrade(old, new):
    assert list(snapshot.breaks(gun(rounds=old), gun(**new), [])) == []


@pytest.mark.parametrize(
    ("old", "new", "fault", "edit"),
    [
        ((int, 6), {"shots": (int, 6)}, "rounds is gone", rename(ROUNDS, "shots")),
        ((int, 6), {}, "rounds is gone", remove(ROUNDS)),
        ((int, ...), {"rounds": (str, ...)}, "rounds has another type", convert(ROUNDS, str)),
        ((int, 6), {"rounds": (int, Field(6, le=8))}, "rounds has another type", convert(ROUNDS, lambda _: 8)),
        ((CHOICE, "full"), {"rounds": (Literal["full"], "full")}, "rounds has another type", convert(ROUNDS, str)),
        ((int, 6), {"rounds": (int, 7)}, "rounds has another default", fill(ROUNDS, 6)),
        ((int, 6), {"rounds": (int, ...)}, "rounds has another default", fill(ROUNDS, 6)),
        ((int, 6), {"rounds": (int, 6), "bore": (int, ...)}, "bore is new", fill("entity.hero.guns.*.bore", 38)),
    ],
)
def test_any_other_change_is_named_until_it_has_the_right_upgrade(old, new, fault, edit):
    old, new = gun(rounds=old), gun(**new)
    for wrong in ([], [convert("entity.hero", dict)]):
        [found] = snapshot.breaks(old, new, wrong)
        assert found.startswith(f"entity.hero.guns.*.{fault}")
    assert list(snapshot.breaks(old, new, [edit])) == []


def test_a_renamed_class_needs_its_old_stored_name_or_an_upgrade(monkeypatch):
    monkeypatch.setattr(Action, "kinds", {})

    def stored_with(name, **body):
        Action.kinds.clear()
        type(name, (Action,), {"resolve": lambda *_: None, "__module__": __name__, **body})
        return snapshot.fields_of({f"action.{kind}": cls for kind, cls in Action.kinds.items()})

    old = stored_with("Punch")
    assert stored_with("Strike", stored_as="Punch") == old
    assert list(snapshot.breaks(old, stored_with("Strike"), [])) == ["action.Punch is gone"]
    assert list(snapshot.breaks(old, stored_with("Strike"), [rename("action.Punch", "Strike")])) == []
