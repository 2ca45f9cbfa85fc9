from tests.play import hero


async def test_with_a_gm_only_the_gm_undoes_and_plain_rolls_stand(game):
    await game.play("gm> /gm claim\n" + hero())
    before = game.state()
    await game.play("p1> /character equip colt\np1> /roll d6\ngm> /gm roll d6\nrestart")
    assert "Only the GM" in await game.refused("p1> /undo")
    assert (await game.play("gm> /undo")).public == "Undone: Dan carries the **Colt .45**."
    assert game.state() == before
    await game.play("gm> /undo")
    assert "no change to undo" in await game.refused("gm> /undo")


async def test_a_secret_change_is_undone_in_secret(game):
    await game.play(f"gm> /gm claim\n{hero()}gm> /luck set who:Dan value:bad")
    [reply] = await game.play("gm> /undo")
    assert (reply.seen_by, reply.text) == (["gm"], "Undone: **Dan**: **bad** luck, -10 to hit")


async def test_with_no_gm_a_player_undoes_their_own_change_unless_it_was_built_on(game):
    await game.play(hero() + hero("p2", "Vera") + "p2> /character equip colt")
    await game.undoes("p1> /character equip beretta", by="p1")
    assert "no change of yours" in await game.refused("p3> /undo")
    await game.play("dice 1 1 1 1\np2> /shoot target:Dan")
    assert "Someone else" in await game.refused("p1> /undo")
    await game.play("p2> /undo\np1> /undo")
    assert "Dan" not in await game.refused("p1> /character list")


async def test_undoing_a_blast_offers_to_reroll_the_fuse(game):
    await game.play(f"gm> /gm claim\n{hero()}dice 1 2\np1> /tnt light fuse:6\ngm> /time pass 7s\ngm> /undo")
    replies = await game.play("dice 4 1\ngm> click Reroll the fuse")
    assert "burns **2 s**" in replies.gm
    assert replies.public == ""


async def test_undo_never_leaves_two_heroes_with_one_name(game):
    await game.play(f"{hero()}p1> /character rename name:Bob\n{hero('p2')}")
    assert "Someone else is called Dan" in await game.refused("p1> /undo")
    assert (await game.play("p2> /undo")).public == "Undone: making **Dan**"
    assert (await game.play("p1> /undo")).public == "Undone: Dan is now **Bob**."
