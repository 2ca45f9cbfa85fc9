from tests.play import hero

SET_UP = f"""
gm> /gm claim
{hero()}
p1> /character learn judo
p1> /character equip weapon:knife
p1> /character equip weapon:smith and wesson
p1> /character equip weapon:mauser
gm> /npc add name:Thug count:2
gm> /npc add name:Sniper hidden:true
gm> /fight start distance:5 surprise:none drawn:heroes
gm> /gm set who:Dan field:ammo value:4
"""

READINGS = {
    "draw, fire 2 at thug 1": "fire 2 at Thug 1 (1 s)",
    "  FIRE  2  AT  Thug2 ": "fire 2 at Thug 2 (1 s)",
    "shoot thug 2": "fire 3 at Thug 2 (1 s)",
    "fire 1 at the thug 2.": "fire at Thug 2 (1 s)",
    "fire at thug 1 twice": "fire 2 at Thug 1 (1 s)",
    "fire at thug 1 x4": "fire 4 at Thug 1 (2 s)",
    "fire 9 at thug 1": "fire 4 at Thug 1 (2 s; all that is loaded)",
    "tip the table 3s, reload, fire": "tip the table (3 s), reload the Mauser 1912 (3 s), fire 3 at Thug 1 (1 s)",
    "I reload and then fire two shots at the lantern": "reload the Mauser 1912 (3 s), fire 2 at the lantern (1 s)",
    "draw my smith and wesson and fire": "draw the Smith & Wesson .38 (4 s), fire at Thug 1 (1 s)",
    "fire at thug 1 with the .38": "draw the Smith & Wesson .38 (4 s), fire at Thug 1 (1 s)",
    "draw the curtains for 2 seconds; go prone": "draw the curtains (2 s), go prone (1 s)",
    "kick the door in (2s)": "kick the door in (2 s)",
    "hit the lights 1s": "hit the lights (1 s)",
    "stab thug 2": "strike Thug 2 with the Switchblade (1 s)",
    "draw knife, stab thug 2": "strike Thug 2 with the Switchblade (1 s)",
    "punch thug 1 then pin thug 1": "strike Thug 1 (1 s), pin Thug 1 (1 s)",
    "throw a rock at thug 2": "throw the rock at Thug 2 (1 s)",
    "light 2 sticks 6s, throw it at the car": "light 2 sticks of TNT cut for 6 s (1 s), throw the TNT at the car (1 s)",
    "I'll shoot the second thug!": "fire 3 at Thug 2 (1 s)",
    "shot thug 2": "fire 3 at Thug 2 (1 s)",
    "fier at the nearest thug": "fire 3 at Thug 1 (1 s)",
    "Dan shoots thug 2": "fire 3 at Thug 2 (1 s)",
    "aim at thug 2, fire": "fire 3 at Thug 2 (1 s)",
    "keep shooting": "fire 3 at Thug 1 (1 s)",
    "fire 1 at thug 1 and 2": "fire at Thug 1 (1 s), fire at Thug 2 (1 s)",
    "empty my gun at thug 2": "fire 4 at Thug 2 (2 s)",
    "empty the bucket 2s": "empty the bucket (2 s)",
    "hit the deck": "go prone (1 s)",
    "hide behind the bar": "take cover (1 s)",
    "tip the table, 3 s": "tip the table (3 s)",
    "move the table for three seconds": "move the table (3 s)",
    "run 20ft toward the thugs": "run closer (2 s)",
    "back off 3s": "run back (3 s)",
    "take cover, pop up, wait 2s": "take cover (1 s), stand (1 s), wait (2 s)",
}

REFUSALS = {
    "draw, juggle knives, fire": "How long does “juggle knives” take?",
    "pick the lock": "How long does “pick the lock” take?",
    "3s": "I got stuck on “3s”. Write it like `draw, fire 2 at thug 1`",
    "shoot thug 1 in the leg": "The dice say where it lands",
    "first aid on thug 1": "`/heal treat",
    "fire at thug 7": "no character called “thug 7”",
    "fire at sniper": "no character called “sniper”",
    "again": "no attack to repeat",
    "fire 0": "1 to 100 shots",
    "reload 1s": "It takes Dan 3 s to reload. Only the GM can make it quicker.",
    "dance 0s": "from 1 to 600 seconds",
    "dance 9999s": "from 1 to 600 seconds",
    "light tnt": "Say how long the fuse is",
    "throw tnt": "not holding anything lit",
    "fire 4, fire": "is empty",
    "draw": "would change nothing",
    "fire at dan": "is the one attacking",
    ",,,": "1 to 12 actions",
    "wait, " * 13: "1 to 12 actions",
}


async def test_orders_as_people_type_them(game):
    await game.play(SET_UP)
    for typed, understood in READINGS.items():
        replies = await game.play(f'p1> /fight declare actions:"{typed}"\ngm> /undo')
        assert f"**Dan**: {understood}\n" in replies.public, typed


async def test_an_order_that_cannot_be_read_is_refused_with_its_cause(game):
    await game.play(SET_UP)
    for typed, cause in REFUSALS.items():
        assert cause in await game.refused(f'p1> /fight declare actions:"{typed}"'), typed


async def test_a_question_has_a_button_for_each_meaning(game):
    await game.play(SET_UP)
    asked = await game.play("p1> /fight declare duck, fire 1 at the samovar")
    assert asked.buttons == ["Thug 1", "Thug 2", "It is a thing"]
    assert "take cover (1 s), fire at Thug 2 (1 s)" in (await game.undoes("p1> click Thug 2")).public
    assert "take cover (1 s), fire at the samovar (1 s)" in (await game.play("p1> click It is a thing")).public


async def test_cover_and_lying_prone_go_together(game):
    replies = await game.play(f"{SET_UP}p1> /fight declare go prone, take cover\ndice 1 1\ngm> /fight next")
    assert "half cover · prone" in replies.public


async def test_a_blow_from_beyond_reach_starts_with_the_run(game):
    await game.play(f"{SET_UP}gm> /fight set range:26yd")
    replies = await game.play("p1> /fight declare punch thug 1 twice")
    assert "**Dan**: run at Thug 1 (5 s), strike Thug 1 (1 s), strike Thug 1 (1 s)\n" in replies.public
