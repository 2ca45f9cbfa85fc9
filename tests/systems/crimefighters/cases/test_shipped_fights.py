"""The shipped case's fights, with no range or cover typed."""

import pytest

from tests.cases import ENVELOPE
from tests.systems.crimefighters.cases.fighting import FIGHTS, fight_out


@pytest.mark.parametrize("name", FIGHTS)
async def test_three_beginners_play_it_to_its_end(game, name):
    result = await fight_out(game, name)
    assert result.is_over
    assert result.lists("Down") or result.lists("Got away") or result.heroes_down == 3


@pytest.mark.parametrize(
    ("scene", "ruling"),
    [("square", "behind the parked cars, 25%"), ("Shop (1)", "behind the counter, 25%"), ("tsien", "desk, 50%")],
)
async def test_the_map_gives_range_and_cover(game, scene, ruling):
    await game.play(ENVELOPE + f"p1> /character equip weapon:Colt .45\ngm> /case scene name:{scene}")
    fight, target = {"square": ("The", "Gunman 4"), "Shop (1)": ("Past", "Clerk"), "tsien": ("Tsien, w", "man")}[scene]
    script = f"gm> click Fight: {fight}\np1> /fight declare fire at {target}\ngm> /time pass amount:12s"
    assert ruling in (await game.play(script)).public
