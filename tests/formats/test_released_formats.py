"""Whatever a release stored must open, whole, in every later one. Each folder here is one release's files."""

import shutil
from pathlib import Path

import pytest

from pulpbot.core.action import Action
from tests.play import open_game

pytestmark = pytest.mark.parametrize("folder", sorted(Path(__file__).parent.glob("v*")), ids=lambda path: path.name)

ON_THE_SCREEN = [
    "**Zoë** · HP",
    "luck **good**",
    "Luger 7/8",
    "**Gem** · HP **12/12**",
    "cut for 20 s, burns 23 s",
    "Poison strikes Thug 2",
    "**sleeping gas**",
    "**35 mph**",
    "Investments pay",
    "Editor's Envelope",
]
# From version 2, the cars moved while the fight was played.
GAP = {"v1": "Gap **180 ft**", "v2": "Gap **99 ft**"}


def _attached(replies):
    return Path(replies[0].files[0]).read_text(encoding="utf-8")


async def _plays_on_and_undoes_to_nothing(game, folder):
    screen = (await game.play("gm> /gm screen")).gm
    assert [fact for fact in [*ON_THE_SCREEN, GAP[folder.name]] if fact not in screen] == []
    assert "d100 (37)" in (await game.play("gm> /gm inbox")).gm
    assert "The First Night" in _attached(await game.play("gm> /log export"))
    assert ":__ Thug 1" in (await game.play("gm> /fight next")).public
    [(changes,)] = game.rows(
        "SELECT count(*) FROM log WHERE can_undo AND NOT undone AND game_id = (SELECT game_id FROM gm_seat)"
    )
    await game.play("gm> /undo\n" * changes)
    assert "Nothing yet" in (await game.play("gm> /gm screen")).gm


async def test_a_database_opens_with_its_buttons(folder, tmp_path):
    shutil.copy(folder / "pulpbot.sqlite", tmp_path / "game.db")
    async with open_game(tmp_path / "game.db") as game:
        buttons = game.rows("SELECT kind, action FROM control")
        assert len([Action.kinds[kind].from_stored(action) for kind, action in buttons]) > 20
        assert "d100 (37)" in (await game.play("gm> /gm inbox\ngm> click Reveal #1")).public
        assert "dodge" in (await game.play("p1> /macro list")).seen_by("p1")
        await _plays_on_and_undoes_to_nothing(game, folder)


async def test_a_game_file_imports(folder, game):
    await game.play(f'gm> /gm claim\ngm> /game import file:"{folder / "game.json"}"')
    await _plays_on_and_undoes_to_nothing(game, folder)


async def test_character_files_import(folder, game):
    hero = await game.play(f'p1> /character import file:"{folder / "hero.json"}"')
    assert "Luger 7/8" in hero.public
    assert "Language (French)" in hero.public
    assert "Firearms 50%" in (await game.play(f'p2> /character import file:"{folder / "investigator.json"}"')).public


async def test_a_case_file_starts(folder, game):
    replies = await game.play(f'gm> /gm claim\ngm> /case start file:"{folder / "case.toml"}"')
    assert "A new case begins" in replies.public
