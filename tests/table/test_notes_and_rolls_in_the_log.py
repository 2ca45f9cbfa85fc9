"""What notes and plain rolls leave behind them."""

from tests.play import hero


async def test_a_players_note_in_a_private_channel_leaves_the_table_where_it_is(game):
    await game.play("/gm claim\n" + hero() + "private #cellar p1 gm")
    await game.play("p1 in #cellar> /log note Dan pockets the matchbook.")
    seen = await game.play("gm in dm> /log scene The docks")
    assert "The docks" in seen.seen_by("p2")


async def test_the_log_marks_open_and_secret_rolls_and_nothing_else(game):
    await game.play("/gm claim\n/roll d6\n/gm roll d6\n/roll d6 show:only-me\n/log note Rain.")
    assert game.rows("SELECT roll FROM log ORDER BY id") == [(None,), ("open",), ("secret",), (None,), (None,)]
