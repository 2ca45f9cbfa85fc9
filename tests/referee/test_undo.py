from tests.play import assert_no_leak, hero


async def test_the_gm_undoes_anyones_change_and_plain_rolls_stand(game):
    await game.play("gm> /gm claim\n" + hero())
    before = game.state()
    await game.play("p1> /character equip colt\np1> /roll d6\ngm> /gm roll d6\nrestart")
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


async def test_after_a_command_that_changed_nothing_undo_asks(game):
    await game.play(f"gm> /gm claim\n{hero()}")
    unhurt = game.state()
    for idle in ("/gm set who:Dan field:agility value:70", "/game settings luck:power", "/shoot accuracy:50"):
        await game.play(f"gm> /hazard damage target:Dan amount:5\ngm> {idle}")
        asked = await game.refused("gm> /undo")
        assert "changed nothing" in asked
        assert "Dan takes" in asked
        await game.play("gm> click Undo it")
        assert game.state() == unhurt


async def test_a_confirmation_takes_back_only_what_it_named(game):
    await game.play(f"gm> /gm claim\n{hero()}gm> /gm set who:Dan field:agility value:70\ngm> /undo")
    await game.play("p1> /character equip colt")
    assert "no longer the last" in await game.refused("gm> click Undo it")


async def test_a_player_takes_back_their_own_slip_but_no_dice(game):
    await game.play(f"gm> /gm claim\n{hero()}")
    assert "Only the GM" in await game.refused("p1> /undo")
    await game.undoes("p1> /character learn skill:Lockpicking", by="p1")
    await game.play("p1> /character learn skill:Lockpicking\np1> /check skill:Lockpicking level:2")
    assert "Only the GM" in await game.refused("p1> /undo")
    assert "no change of yours" in await game.refused("p2> /undo")


async def test_a_players_undo_and_the_gms_keep_each_others_work(game):
    await game.play(f"gm> /gm claim\n{hero()}")
    before = game.state()
    await game.play("p1> /character learn skill:Lockpicking\ngm> /gm set who:Dan field:presence value:33\np1> /undo")
    sheet = (await game.play("p1> /character sheet")).seen_by("p1")
    assert ("33" in sheet, "Lockpicking" in sheet) == (True, False)
    await game.play("gm> /undo")
    assert game.state() == before


async def test_a_players_undo_does_not_tell_of_a_secret_change():
    script = f"gm> /gm claim\n{hero()}p1> /character learn skill:Lockpicking\ngm> {{secret}}\np1> /undo\np1> /undo"
    await assert_no_leak(script, "/gm roll d6", "/luck set who:Dan value:bad", "/gm set who:Dan field:luck value:good")


async def test_undo_does_not_repeat_what_was_said_in_another_channel(game):
    await game.play(f"gm> /gm claim\n{hero()}gm> /game settings table:#table\nprivate #cellar p1 gm")
    undone = await game.play("p1 in #cellar> /character equip colt\ngm> /undo")
    assert ("Colt" in undone.gm, "Colt" in undone.seen_by("p2"), "Undone" in undone.seen_by("p2")) == (
        True,
        False,
        True,
    )
