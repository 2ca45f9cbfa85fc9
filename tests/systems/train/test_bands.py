"""Every DC, penalty and distance, at both edges of its band."""

import re


async def assert_each(game, command, cases):
    for options, expected in cases.items():
        text = (await game.play(f"p1> /train {command} {options}")).public
        assert expected in text, options


async def test_the_roof_at_the_edges_of_each_speed_band(game):
    cases = {}
    for speeds, flat, vaulted in [
        ((0, 15), "Balance DC 10", "Balance DC 15"),
        ((16, 35), "Balance DC 15", "Balance DC 20"),
        ((36, 300), "Climb DC 20", "Climb DC 20"),
    ]:
        for speed in speeds:
            cases |= {f"speed:{speed}": flat, f"speed:{speed} roof:vaulted": vaulted}
    await assert_each(game, "roof", cases)


async def test_rain_and_wind_on_the_roof(game):
    cases = {
        "speed:35 roof:vaulted weather:heavy": "Balance DC 25",
        "speed:35 roof:vaulted weather:moderate": "Balance DC 23",
        "speed:10 roof:flat wind:25": "Balance DC 15",
        "speed:10 wind:20": "Balance DC 10",
        "speed:10 wind:21": "Balance DC 15",
        "speed:10 wind:49": "Balance DC 15",
        "speed:10 wind:50": "Climb DC 20",
        "speed:30 wind:21": "Climb DC 20",
        "speed:60 wind:50 weather:heavy": "Climb DC 25",
    }
    await assert_each(game, "roof", cases)


async def test_what_each_margin_of_failure_costs(game):
    for speed, dc, margins in [
        (15, 10, {0: "**moves**", 1: "cannot move", 5: "cannot move", 6: "prone"}),
        (35, 15, {0: "**moves**", 1: "prone", 5: "prone", 6: "in danger"}),
        (36, 20, {0: "**crawls**", 1: "cannot move", 4: "cannot move", 5: "in danger"}),
    ]:
        for short, outcome in margins.items():
            replies = await game.play(f"dice {dc - short}\np1> /train roof speed:{speed}")
            assert outcome in replies.public.split("\n")[0], (speed, short)


async def test_falls_grow_by_full_steps_above_15_mph(game):
    roof = {0: 20, 15: 20, 24: 20, 25: 30, 34: 30, 35: 40, 44: 40, 45: 50, 54: 50, 55: 60, 300: 300}
    inside = {0: 10, 15: 10, 34: 10, 35: 20, 54: 20, 55: 30, 74: 30, 75: 40}
    for place, heights in [("roof", roof), ("inside", inside)]:
        for speed, feet in heights.items():
            text = (await game.play(f"dice 1\np1> /train fall speed:{speed} place:{place}")).public
            assert f"**{feet} ft**" in text
            assert re.search(rf"^-# {min(feet // 10, 20)}d6 ", text, re.MULTILINE)
            assert f"Reflex DC {10 + feet // 10} for half" in text


async def test_weather_changes_neither_the_save_nor_the_fall(game):
    text = (await game.play("p1> /train scene speed:35 weather:heavy wind:60\ndice 1\np1> /train fall")).public
    assert "Reflex DC 15 to catch hold" in text
    assert "**40 ft**" in text


async def test_being_hit(game):
    sides = {1: 2, 15: 2, 16: 4, 35: 4, 36: 8, 55: 8, 56: 12, 300: 12}
    await assert_each(game, "hit", {f"speed:{speed}": f"12d{die} " for speed, die in sides.items()})
    replies = await game.play(f"dice {'2 ' * 12}\np1> /train hit speed:10 under:true modifier:-4")
    assert "**20** slashing and bludgeoning" in replies.public
    assert "standing train" in await game.refused("p1> /train hit speed:0")


async def test_boarding(game):
    cases = {
        "speed:0": "Jump DC 10",
        "speed:5": "Jump DC 10",
        "speed:6": "Jump DC 15",
        "speed:14": "Jump DC 15",
        "speed:14 weather:moderate": "Jump DC 18",
        "speed:40 place:vehicle own_speed:20": "Jump DC 20",
        "speed:40 own_speed:21": "Jump DC 15",
        "speed:40 own_speed:30": "Jump DC 15",
        "speed:40 own_speed:31": "Jump DC 10",
        "speed:40 own_speed:50": "Jump DC 15",
        "speed:40 place:vehicle": "Jump DC 10",
        "speed:60 place:platform": "Jump DC 15",
        "speed:15 height:10 bonus:20": "hard: 10 ft, 1d6",
        "speed:16 height:10 bonus:20": "hard: 20 ft, 2d6",
        "speed:15 height:3yd bonus:20": "**lands on the roof**.",
        "speed:35 place:vehicle bonus:-20": "**falls**: 20 ft, 2d6",
        "speed:35 place:platform bonus:-20": "**falls**: 40 ft, 4d6",
    }
    await assert_each(game, "board", cases)
    assert "place:vehicle" in await game.refused("p1> /train board speed:15")
    assert "not a distance" in await game.refused("p1> /train board speed:15 height:tall")
    assert "place:platform" in await game.refused("p1> /train board speed:5 place:foot height:10")


async def test_ranged_penalties(game):
    by_speed = {0: "no penalty", 14: "no penalty", 15: "at -2", 35: "at -2", 36: "at -4", 300: "at -4"}
    by_target = {40: "no penalty", 31: "no penalty", 30: "at -2", 21: "at -2", 20: "at -4", 60: "at -4", -5: "at -4"}
    cases = {
        **{f"place:roof speed:{speed}": penalty for speed, penalty in by_speed.items()},
        **{f"place:inside speed:{speed} target_speed:0": penalty for speed, penalty in by_speed.items()},
        **{f"place:inside speed:40 target_speed:{speed}": penalty for speed, penalty in by_target.items()},
        "place:inside speed:60": "no penalty",
        "place:roof speed:30 target_speed:20": "at -2",
        "place:roof speed:30 target_speed:10": "at -4",
        "place:roof speed:10 wind:25": "at -2",
    }
    await assert_each(game, "attack", cases)


async def test_concentration(game):
    cases = {
        "place:inside speed:15": "no Concentration check",
        "place:inside speed:16": "DC 10",
        "place:inside speed:90 weather:heavy": "DC 10",
        "place:inside speed:90 violent:true": "DC 15",
        "place:roof speed:0": "no Concentration check",
        "place:roof speed:1": "DC 10",
        "place:roof speed:35": "DC 10",
        "place:roof speed:36": "DC 15",
        "place:roof speed:35 weather:moderate": "DC 13",
    }
    await assert_each(game, "concentrate", cases)


async def test_climbing_and_lurches(game):
    routes = {"ladder": 10, "end": 15, "side": 20, "hanging": 15}
    await assert_each(game, "climb", {f"speed:20 route:{route}": f"Climb DC {dc}" for route, dc in routes.items()})
    await assert_each(game, "inside", {"": "Balance DC 10", "severe:true": "Balance DC 15"})


async def test_uncoupling_and_the_run_down(game):
    cases = {
        "speed:0": "DC 10",
        "speed:0 using:intelligence": "DC 15",
        "speed:1": "DC 15",
        "speed:1 using:intelligence": "DC 20",
        "speed:40 cars:3 bonus:20": "3 loose cars will stop in **2 minutes**",
        "speed:40 bonus:-20": "cannot shift",
    }
    await assert_each(game, "uncouple", cases)
    cases = {"speed:40 cars:3": "**2 minutes**, 3,520 ft", "speed:35": "**3 min 30 s**", "speed:0": "standing still"}
    await assert_each(game, "coast", cases)


async def test_driving_and_signals(game):
    cases = {
        "task:gauge": "DC 20",
        "task:brakes using:intelligence": "DC 25",
        "task:whistle": "no check",
        "task:stop using:engineer": "**stops the train**, with no check",
    }
    await assert_each(game, "drive", cases)
    assert "**stops the train**" in (await game.play("dice 20 20\np1> /train drive task:stop")).public
    assert "out** the brakes" in (await game.play("dice 20 19\np1> /train drive task:stop")).public
    cases = {
        "bonus:-20": "does not know",
        "bonus:20": "2 short pulls",
        "request:station knows:true": "3 short pulls",
        "request:slow knows:true": "4 short pulls",
        "means:crew-signals": "Decipher Script DC 20",
        "means:red-lantern": "danger: stop",
    }
    await assert_each(game, "signal", cases)
