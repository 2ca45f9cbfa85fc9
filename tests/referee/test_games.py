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


async def test_a_new_game_where_one_is_being_played_asks_first(game):
    await game.play(f"gm> /gm claim\n{hero()}")
    for place in ("#table/side", "#table"):
        assert "being played here" in await game.refused(f"gm in {place}> /game new")
    assert "**Dan**" in await game.refused("p1> /character list")
    await game.play("gm> click Start a new game here")
    assert "Nobody yet" in await game.refused("p1> /character list")
    assert "**Dan**" in await game.refused("p1 in #docks> /character list")


async def test_only_play_moves_the_table(game):
    async def table_after(script):
        await game.play(script)
        [posted] = [
            seen for seen in await game.play("gm in dm> /gm roll d6\ngm in dm> click Reveal") if seen.via == "channel"
        ]
        return game.table.server.post(int(posted.id)).place

    await game.play(f"gm> /gm claim\n{hero()}gm> /npc add name:Thug")
    assert (
        await table_after("p1 in #lounge> /roll d6\np3 in #lounge> /shoot accuracy:50\n" + hero("p2 in #lobby", "Al"))
        == "#table"
    )
    assert await table_after("p1 in #docks> /character equip colt") == "#docks"
    assert (
        await table_after(f"gm in #back> /fight start distance:5yd surprise:none\n{hero('p3 in #lounge', 'Max')}")
        == "#docks"
    )


async def test_the_inbox_marks_what_was_revealed(game):
    inbox = await game.play("gm> /gm claim\ngm> /gm roll d6\ngm> click Reveal\ngm> /gm roll d8\ngm> /gm inbox")
    assert (inbox[-1].buttons, inbox[-1].text.count("revealed")) == (["Reveal #1"], 1)


async def test_a_gm_among_players_speaks_to_them_whoever_typed_last(game):
    await game.play(f"gm> /gm claim\n{hero()}{hero('p2', 'Vera')}private #cellar p1 gm")
    await game.play(
        "p1 in #cellar> /roll d6\ngm in #cellar> /gm roll d20 label:The body\np2 in #table> /character equip colt"
    )
    revealed = await game.play("gm in #cellar> click Reveal")
    assert ("The body" in revealed.seen_by("p1"), revealed.seen_by("p2")) == (True, "")
    hurt = await game.play("p1 in #cellar> /character equip colt\ngm in #table> /hazard damage target:Vera amount:3")
    assert "Vera takes" in hurt.seen_by("p2")
    assert "being played here" in await game.refused("gm in #cellar> /game new")
