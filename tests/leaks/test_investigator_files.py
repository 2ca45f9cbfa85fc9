from tests.investigators import KEEPER, investigator
from tests.play import assert_no_leak
from tests.table.record.files import attached


async def test_an_investigator_moves_in_a_file(game):
    file = attached(await game.play(f"{KEEPER}{investigator(con=15)}p1> /character export"))
    await game.play(f"admin in #new> /game new\np2 in #new> /character import file:{file}")
    assert attached(await game.play("p2 in #new> /character export")).read_bytes() == file.read_bytes()


async def test_a_secret_sanity_loss_stays_out_of_the_file():
    script = f"{KEEPER}{investigator()}gm> /coc sanity loss:{{secret}}/{{secret}} who:Gem\np1> /character export"
    await assert_no_leak(script, "1", "3")
