from tests.play import assert_no_leak, hero


async def test_an_award_in_the_making_shows_players_nothing():
    script = f"""
        gm> /gm claim
        {hero()}
        gm> /xp criminal {{secret}}
        gm> /xp award mission:5
        p1> /xp show
        p1> /xp award
        p1> complete /xp mark who:
        p1> /character sheet
        gm> /undo
        gm> /undo
    """
    await assert_no_leak(
        script, "name:Thug hit_points:8", "name:Thug hit_points:20 fate:killed", "name:Magnus hit_points:8"
    )
