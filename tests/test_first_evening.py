from tests.play import SCRIPTS


async def test_an_evening_plays_through_a_restart(game):
    replies = await game.play((SCRIPTS / "first_evening.txt").read_text())
    for public in [
        "Physical Power **50**",
        "Physical Power 25 + 25",
        "Dan learns **Language (French)** (10)",
        "range 20 yd -10, quarter cover -10, target moving -10 = **45%** · rolled 22",
        "**Thug 1 drops.**",
        "Mauser 1912 **jams**",
        "Reaction to Vera: **Helpful**",
        "Willpower 72 → 52",
        "it lands 4 ft from Thug 2",
        "d100 (37) = **37**",
        "**BOOM!**",
        "**Dan** had **good** luck",
        "2d6 (3, 4) + 3 = **10**",
    ]:
        assert public in replies.public
    for secret in ["burns **9 s**", "luck +10 = 85%", "HP **3/12**", "bookie 20%", "d20 (12)", "**15 ft**"]:
        assert secret in replies.gm
        assert all(secret not in replies.seen_by(seat) for seat in ("p1", "p2", "p3"))
    assert "`96-100` neck/head: bullet +2, blade +4" in replies.seen_by("p3")
