import pytest

from tests.play import hero

INVISIBLE = "gm> /gm claim\n" + hero(money=900) + hero("p2", "Vera") + "gm> /gm set who:Dan field:invisible value:yes\n"


@pytest.mark.parametrize(
    ("before", "line", "told"),
    [
        ("dice 50 1\np1> /drive crash vehicle:sedan speed:50", "p1> click Repair", "Dan has $800"),
        ("", "gm> /build device name:Ray cost:5 time:1 day chance:50 who:Dan", "Dan starts work"),
        ("gm> /hazard damage target:Vera amount:2\ngm> /heal treat target:Vera who:Dan", "gm> click Do it", "treats"),
    ],
)
async def test_only_their_player_hears_an_invisible_heros_name(game, before, line, told):
    await game.play(INVISIBLE + before)
    replies = await game.play(line)
    assert told in replies.seen_by("p1")
    assert "Dan" not in replies.seen_by("p2")
