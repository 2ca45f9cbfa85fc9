from tests.play import SCRIPTS, hero

TABLE = "gm> /gm claim\n" + hero(money=100) + hero("p2", "Vera", money=0)


async def test_buying(game):
    await game.play(TABLE)
    for options, expected in {
        "colt": "**$20**: Colt .45",
        "BAR price:45": "Dan has $55",
        "tommy gun": "black market",
        "taxi count:11": "**$2**: Taxi, 11 miles",
        "hotel price:5 count:3": "**$15**: Hotel room, 3 days",
        "*rope* price:2": r"**$2**: \*rope\*",
        "knife price:1 count:4": "**$4**: Switchblade ×4",
    }.items():
        assert expected in (await game.undoes(f"p1> /money buy item:{options}")).public
    replies = await game.play("p1> /money buy item:pistol\np1> select Beretta\np1> /shoot")
    assert "Beretta 6/7" in replies.public


async def test_paying_and_giving(game):
    await game.play(TABLE)
    assert "Dan has $70 · Vera has $30" in (await game.undoes("p1> /money pay amount:30 to:vera")).public
    assert "Dan has $150 · Vera has $50" in (await game.undoes("gm> /money give who:heroes amount:50")).public


async def test_refusals(game):
    await game.play(TABLE)
    for line, cause in {
        "p1> /money buy item:sedan": "costs $900, and Dan has $100",
        "p1> /money buy item:colt price:1": "$20 to $50",
        "p1> /money buy item:rope": "add its `price`",
        "p1> /money buy item:blackjack": "no price",
        "p1> /money pay amount:101": "Dan has $100",
        "p1> /money pay amount:1 to:Dan": "someone else",
        "p1> /money give who:Dan amount:1": "Only the GM",
        "p1> /weapon add name:Luger damage:1d8": "Only the GM",
        "gm> /weapon add name:Luger": "needs its damage",
        "gm> /weapon add name:Luger damage:lots": "`2d6`",
        "gm> /weapon add name:colt 45 damage:1d8": "already has",
        "gm> /weapon add name:Pipe kind:blunt damage:1d8": "strike_bonus",
    }.items():
        assert cause in await game.refused(line)


async def test_a_house_weapon_is_bought_changed_fired_and_removed(game):
    add = "gm> /weapon add name:Luger damage:1D8 + 1 rounds:8"
    await game.play(TABLE)
    await game.undoes(add)
    await game.play(f"{add}\np1> /money buy item:luger\ngm> /weapon add name:Luger damage:3d6 rounds:4")
    await game.undoes("gm> /weapon remove name:luger")
    shot = (await game.play("gm> /weapon remove name:luger\ndice 1\np1> /shoot")).public
    assert "3d6" in shot
    assert "Luger 3/4" in shot


async def test_the_tour(game):
    replies = await game.play((SCRIPTS / "rewards.txt").read_text())
    for public in ("Dan: **+42 XP**", "Vera: **+37 XP**", "Vera pays **$20**: Luger", "Dan collects **$21**"):
        assert public in replies.public
