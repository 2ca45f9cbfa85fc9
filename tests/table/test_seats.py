async def test_the_chair_is_claimed_once_and_announced(game):
    assert "/gm claim" in await game.refused("gm> /gm roll d6")
    assert "takes the GM's chair" in (await game.play("gm> /gm claim")).public
    assert "/gm handover" in await game.refused("p1> /gm claim")
    assert "already" in await game.refused("gm> /gm add user:gm")
    for command in ("handover", "add"):
        assert "Manage Server" in await game.refused(f"p1> /gm {command} user:p1")


async def test_a_co_gm_gets_the_secrets_too(game):
    replies = await game.play("gm> /gm claim\ngm> /gm add user:p1\ndice 37\np2> /roll d100 show:gm-only")
    assert "a co-GM" in replies.public
    assert [seat for seat in ("gm", "p1", "p2", "p3") if "**37**" in replies.seen_by(seat)] == ["gm", "p1"]


async def test_a_former_gm_is_told_and_loses_everything(game):
    replies = await game.play("gm> /gm claim\ndice 37\ngm> /gm roll d100\nadmin> /gm handover user:p1")
    assert "hands the GM's chair" in replies.public
    assert "hands the GM's chair" in replies.gm
    assert "Only the GM" in await game.refused("gm> click Reveal")
    assert "only for a GM" in await game.refused("gm in dm> /gm screen")
    assert "**37**" in (await game.play("p1 in dm> /gm inbox")).seen_by("p1")
