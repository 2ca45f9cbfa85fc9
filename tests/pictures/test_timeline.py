import json

from PIL import Image

from tests.play import hero

FIGHT = f"""
gm> /gm claim
{hero(hit_points=99)}
p1> /character equip colt
gm> /npc add name:Thug weapon:colt hit_points:90
gm> /fight start distance:30 surprise:none
"""
MISS = "90"


async def lanes(game, seat="p1"):
    [seen] = await game.play(f"{seat}> /fight timeline")
    return seen.text.split("\n")[1:]


async def test_what_is_shown_ahead_is_what_then_happens(game):
    await game.play(f"{FIGHT}p1> /fight declare draw, fire 2\ndice 2 2 {MISS}\ngm> /time pass 5s")
    await game.play("p1> /fight declare run 2s, take cover")
    assert (await lanes(game))[0] == "**Dan** · 1–4s draw, 5s fire; ahead: 6s fire, 8–9s move, 10s cover"
    await game.play(f"dice {MISS}\ngm> /time pass 5s")
    assert (await lanes(game))[0] == "**Dan** · 3–4s draw, 5–6s fire, 8–9s move, 10s cover"


async def test_the_gm_sees_plans_the_hidden_and_the_second_a_fuse_goes_off(game):
    await game.play(f"""{FIGHT}
        gm> /npc add name:Sniper hidden:true
        gm> /fight declare actions:run 3s who:sniper
        gm> /fight declare actions:draw, flee who:thug
        p1> /fight declare light tnt 6s
        dice 2 2 2 1
        gm> /time pass 2s""")
    assert await lanes(game) == [
        "**Dan** · 1s light",
        "**Thug** · 1–2s draw",
        "**1 stick of TNT** · burning; ahead: 3–14s unknown",
    ]
    _, thug, sniper, fuse, _ = await lanes(game, "gm")
    assert thug.startswith("**Thug** · 1–2s draw; ahead: 3–4s draw (secret), 5")
    assert sniper.startswith("**Sniper** · hidden; 1–2s move (secret); ahead: 3s move (secret)")
    assert fuse.endswith("due at 5s; 1–2s alight; ahead: 3–4s alight (secret), 5s blast (secret)")
    await game.play("gm> /time pass 2s")
    assert "TNT" in (await lanes(game))[-1]
    await game.play("gm> /time pass 1s")
    assert "TNT" not in (await lanes(game))[-1]


async def test_the_history_stays_short_and_is_undone(game):
    await game.play(FIGHT + "p1> /fight declare wait 200s")
    await game.undoes("gm> /time pass 3s")
    await game.play("gm> /time pass 60s")
    [fight] = [row[-1] for row in game.state() if "fight" in row]
    assert [fighter["history"] for fighter in json.loads(fight)["fighters"].values()] == ["W" * 8, ""]


async def test_thirty_combatants_each_have_a_lane(game):
    await game.play(FIGHT + "gm> /npc add name:Henchman of the Crimson Claw Society count:14\n" * 2)
    [seen] = await game.play("p1> /fight timeline")
    assert seen.text.count(" · nothing") == 30
    assert Image.open(seen.files[0]).height < 2000


async def test_with_no_fight_it_says_how_to_start_one(game):
    assert "/fight start" in await game.refused("p1> /fight timeline")
