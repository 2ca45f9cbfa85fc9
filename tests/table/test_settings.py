from tests.play import hero


async def table(game):
    shown = (await game.play("gm> /game settings")).gm
    return next(line for line in shown.splitlines() if line.startswith("**table**"))


async def test_undo_takes_back_each_choice_of_table_and_nothing_earlier(game):
    await game.play("gm> /gm claim\n" + hero())
    at_first = await table(game)
    await game.undoes("gm> /game settings table:#docks")
    assert await table(game) == at_first
    await game.play("gm> /game settings table:#docks")
    fixed = await table(game)
    assert fixed != at_first
    await game.undoes("gm> /game settings follow_players:true")
    assert await table(game) == fixed


async def test_a_choice_of_table_neither_travels_with_an_export_nor_holds_up_an_import(game):
    [file] = (await game.play("gm> /gm claim\ngm> /game settings table:#vault\ngm> /game export"))[-1].files
    await game.play("admin in #docks> /game new\ngm in #docks> /gm claim\ngm in #docks> /game settings table:#pier")
    assert "Imported." in (await game.play(f'gm in #docks> /game import file:"{file}"')).gm
    headers = game.rows("SELECT header FROM game")
    assert "no change to undo" in await game.refused("gm in #docks> /undo")
    assert game.rows("SELECT header FROM game") == headers
