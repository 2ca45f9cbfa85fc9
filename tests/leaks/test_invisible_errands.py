from tests.play import hero


async def test_the_table_does_not_hear_an_invisible_heros_name(game):
    await game.play("gm> /gm claim\n" + hero(power="Foresight", money=500) + "p1> /contact add career:bookie")
    await game.play("gm> /gm set who:Dan field:invisible value:yes\ngm> /gm set who:Dan field:questions_left value:2")
    await game.play("gm> /power focus who:Dan item:ring")
    for line, told in [
        ("p1> /money buy item:Colt .45", "pays"),
        ("p1> /money pay amount:5", "pays"),
        ("p1> /contact ask contact:bookie", "calls on"),
        ("p1> /power foresight question:Is it safe?\ngm> click Yes", "Foresight tells"),
        ("p1> /drive crash sedan speed:50", "sedan is"),
    ]:
        replies = await game.play(line)
        assert told in replies.seen_by("p1")
        assert "Dan" not in replies.seen_by("p2")
