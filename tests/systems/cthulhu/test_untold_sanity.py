"""The true Sanity and the one that the player knows."""

import pytest

from tests.investigators import KEEPER, investigator


@pytest.fixture
async def shaken(game):
    """Gem knows of 60, and has 56."""
    await game.play(KEEPER + investigator(sanity=60) + "dice 90\ngm> /coc sanity who:Gem loss:0/4")
    return game


async def scores(game, known, true):
    assert f"Sanity **{known}**" in (await game.play("p1> /coc sheet")).seen_by("p1")
    assert f"Sanity **{true}**" in (await game.play("gm> /gm screen")).gm


async def test_an_open_check_tests_the_true_score_and_tells_the_known(shaken):
    replies = await shaken.play("dice 58\np1> /coc sanity loss:0/1")
    assert replies.public == "Gem **fails** and loses **1** Sanity: 60 → **59**\n-# Sanity **60%**"
    assert "Sanity **56%** · rolled 58" in replies.gm
    await scores(shaken, 59, 55)
    assert "Sanity 59 → **55**" in (await shaken.play("gm> click Reveal")).public
    await scores(shaken, 55, 55)


async def test_revealing_one_loss_keeps_another(shaken):
    revealed = await shaken.play("dice 90\ngm> /coc sanity who:Gem loss:0/2\ngm> click Reveal")
    assert revealed.public == "Gem **fails** and loses **2** Sanity.\nGem: Sanity 60 → **58**"
    await scores(shaken, 58, 54)


async def test_a_check_that_was_undone_cannot_be_revealed(shaken):
    await shaken.play("gm> /undo")
    assert "undone" in await shaken.refused("gm> click Reveal")


async def test_the_gm_moves_both_scores_or_sets_both(shaken):
    await shaken.play("gm> /gm set who:Gem field:sanity value:-1")
    await scores(shaken, 59, 55)
    await shaken.play("gm> /gm set who:Gem field:sanity value:60")
    await scores(shaken, 60, 60)


async def test_madness_that_only_the_secret_loss_brings_waits_for_the_reveal(shaken):
    replies = await shaken.play("dice 90 99\np1> /coc sanity loss:0/8")
    assert "indefinite insanity**: 12 of 60" in replies.gm
    assert "insanity" not in replies.public
    assert "**indefinite insanity**" in (await shaken.play("gm> click Reveal")).public


async def test_a_new_night_is_a_new_hour(shaken):
    assert "ndefinite" not in (await shaken.play("gm> /log night\ndice 90 99\np1> /coc sanity loss:0/8")).seen_by("gm")


async def test_a_typed_score_is_the_sheets_or_says_that_it_is_not(shaken):
    assert "the sheet stays" in (await shaken.play("dice 90\np1> /coc sanity loss:0/2 sanity:40")).public
    await scores(shaken, 60, 56)
    assert "60 → **58**" in (await shaken.play("dice 90\np1> /coc sanity loss:0/2 sanity:60")).public
    await scores(shaken, 58, 54)
