"""A fight that the first release saved with a range of its own for each pair."""

import re
import shutil

from pulpbot.referee.undo import Undo
from pulpbot.systems.crimefighters.combat.preview import PreviewShot
from pulpbot.systems.crimefighters.fight.actions import NextStep
from tests.formats.test_upgrades import HERE, refereed, rows


async def test_it_carries_on_at_its_ranges_and_undoes_to_the_earlier_ones(tmp_path):
    async with refereed(shutil.copy(HERE / "mid_run" / "v1.sqlite", tmp_path / "game.db")) as say:

        async def yards():
            pairs = [(hero, foe) for hero in ("Dan", "Vera") for foe in ("Thug", "Lookout")]
            odds = [await say(PreviewShot(who=hero, target=foe)) for hero, foe in pairs]
            return [int(found[1]) if (found := re.search(r"range (\d+) yd", each)) else 0 for each in odds]

        assert await yards() == [0, 35, 34, 54]
        assert "range 35 yd" in await say(NextStep())
        assert await yards() == [0, 35, 34, 54]
        for earlier in [0, 35, 34, 54], [0, 40, 34, 54], [20, 40, 20, 40]:
            assert "Undone" in await say(Undo(entry_id=newest(tmp_path / "game.db")))
            assert await yards() == earlier


def newest(path):
    return rows(path, "SELECT max(id) FROM log WHERE can_undo AND NOT undone")[0][0]
