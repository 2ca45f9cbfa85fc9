"""Which game a command is for, and the GM's inbox."""

from tests.play import hero


async def test_a_server_shares_one_game_until_a_channel_gets_its_own(game):
    await game.play(hero())
    assert "Dan" in await game.refused("p1 in #docks> /character list")
    assert "Manage Server" in await game.refused("p1 in #docks> /game new")
    assert "a game of their own" in (await game.play("admin in #docks/pier> /game new")).public
    assert "already has a game" in await game.refused("admin in #docks> /game new")
    await game.play(hero("p1 in #docks", "Vera"))
    for place, here, absent in [("#docks/boat", "Vera", "Dan"), ("#table/aside", "Dan", "Vera")]:
        listing = await game.refused(f"p1 in {place}> /character list")
        assert here in listing
        assert absent not in listing


async def test_a_dm_is_for_the_game_the_gm_last_used(game):
    await game.play("gm> /gm claim\ngm> /npc add name:Thug\ngm in #docks> /game new\ngm in #docks> /gm claim")
    assert "None yet" in await game.refused("gm in dm> /npc list")
    await game.play("gm> /gm screen")
    assert "**Thug**" in await game.refused("gm in dm> /npc list")
    assert "in the channel" in await game.refused("gm in dm> /game new")


async def test_a_player_can_roll_in_a_dm_but_not_play(game):
    assert "**4**" in (await game.play("dice 4\np1 in dm> /roll d6")).seen_by("p1")
    assert "no GM in a DM" in await game.refused("p1 in dm> /roll d6 show:gm-only")
    assert "your game's channel" in await game.refused("p1 in dm> /character roll name:Dan")


async def test_the_inbox_pages_back_and_its_buttons_work(game):
    await game.play("gm> /gm claim")
    assert "empty" in await game.refused("gm> /gm inbox")
    await game.play("".join(f"dice {face}\ngm> /gm roll d20\n" for face in range(11, 19)))
    newest, older = await game.refused("gm> /gm inbox"), await game.refused("gm> click Older")
    assert [face for face in range(11, 19) if f"**{face}**" in newest] == [13, 14, 15, 16, 17, 18]
    assert [face for face in range(11, 19) if f"**{face}**" in older] == [11, 12]
    assert "**11**" in (await game.play("gm> click Reveal #2")).public
