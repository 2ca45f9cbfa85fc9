import pytest

from pulpbot.systems.crimefighters.people.character import Character
from tests.play import hero


@pytest.fixture
async def brawl(game):
    await game.play(f"gm> /gm claim\n{hero(physical_power=86, agility=90)}gm> /npc add name:Thug hit_points:12")
    return game


@pytest.mark.parametrize(("power", "die"), [(1, 4), (59, 4), (60, 6), (79, 6), (80, 8), (95, 8), (99, 8), (100, 10)])
def test_the_strike_die(power, die):
    assert Character(name="Dan", physical_power=power).strike_die == die


@pytest.mark.parametrize(
    ("before", "options", "working"),
    [
        ("", "", "Hand-to-hand **88%** · rolled 1 · 1d8 (2) = **2**"),
        ("p1> /character equip blackjack", "", "blackjack +5 = **93%** · rolled 1 · 1d8 (2) + 6 = **8**"),
        ("p1> /character equip knuckles", "", "brass knuckles +5 = **93%** · rolled 1 · 1d8 (2) + 2 = **4**"),
        ("p1> /character equip knife", "", "switchblade +5 = **93%** · rolled 1 · left leg (2) · 1d4 (3) + 1 = **4**"),
        ("p1> /character equip sword\np1> /character learn fencing, judo", "", "+15, Fencing +10 = **113%**"),
        ("p1> /character equip sword\np1> /character learn fencing, judo", "weapon:fists", "88, Judo +10 = **98%**"),
        ("", "held:true target_held:true concealment:fog", "fog -20, held -40, target held +50 = **78%**"),
        ("gm> /gm set Dan field:bruises value:7", "", "wounded -10 = **78%**"),
        ("gm> /gm set Dan field:bruises value:6", "", "Hand-to-hand **88%**"),
        ("gm> /gm set Dan field:power value:sight", "concealment:darkness", "darkness with Sight -10 = **78%**"),
    ],
)
async def test_blows(brawl, before, options, working):
    await brawl.play(before)
    assert working in (await brawl.undoes(f"dice 1 2 3\ngm> /strike who:Dan target:thug {options}")).public


async def test_fists_knock_out_and_never_kill(brawl):
    replies = await brawl.play("p1> /character equip blackjack\ndice 1 8 1 1 1 1 2\np1> /strike thug")
    assert "**Thug drops.**" in replies.public
    assert "**unconscious** for 6 min" in replies.gm


async def test_a_pin_holds_until_the_holder_does_something_else(brawl):
    assert "takes Judo" in await brawl.refused("p1> /strike thug pin:true")
    assert (
        "Dan **pins** Thug" in (await brawl.play("p1> /character learn judo\ndice 1\np1> /strike thug pin:true")).public
    )
    assert "held -40 = **10%**" in (await brawl.play("dice 90\ngm> /strike target:Dan who:thug")).gm
    assert "Dan lets go of Thug" in (await brawl.play("dice 99\np1> /strike thug")).public


async def test_a_pin_on_an_armed_man_lands_as_a_blow(brawl):
    await brawl.play("p1> /character learn judo\ngm> /character equip knife who:thug")
    assert "Dan **hits** Thug: **3** damage" in (await brawl.play("dice 1 3\np1> /strike thug pin:true")).public


async def test_a_thrown_knife_is_gone_and_cannot_jam(brawl):
    await brawl.play("p1> /character equip knife")
    replies = await brawl.play("dice 100\np1> /throw thug range:3 moving:true target_moving:true")
    assert "range 3 yd -30, moving -40, target moving -15 = **-20%**" in replies.public
    assert "**misses**" in replies.public
    assert "has no Switchblade" in await brawl.refused("p1> /throw thug weapon:knife")


async def test_a_grenade_ignores_range_up_to_its_reach(brawl):
    assert "76 yd at most" in await brawl.refused("p1> /throw thug weapon:grenade range:77")
    replies = await brawl.play("dice 66 2 3 4\np1> /throw thug weapon:grenade range:76")
    assert "lands 5 yd (15 ft) from Thug" in replies.public
    assert "burns **8 s**" in replies.gm
    assert "BOOM" not in (await brawl.play("gm> /time pass 7s")).public
    replies = await brawl.play("gm> /time pass 1s\ndice 1 2 3\ngm> click Apply to Thug")
    assert "5 to 15 ft: 3d6 (1, 2, 3) = **6**" in replies.public


async def test_nitroglycerine_goes_off_where_it_strikes(brawl):
    replies = await brawl.play("dice 45\np1> /throw thug weapon:nitro range:2 ounces:3\ndice 1 2 3\ngm> click Apply")
    assert "range 2 yd -20 = **45%**" in replies.public
    assert "3d10 (1, 2, 3) = **6**" in replies.public


async def test_hits_on_a_lock_add_up(brawl):
    await brawl.play("p1> /character equip colt")
    assert "point-blank" in await brawl.refused("p1> /shoot lock:4 range:10")
    assert "**holds**" in (await brawl.play("dice 10 3\np1> /shoot lock:4")).public
    assert "**gives way**" in (await brawl.undoes("dice 10 1\np1> /shoot lock:4")).public


async def test_a_guard_dog(brawl):
    await brawl.play("gm> /npc animal")
    assert "animal -15 = **73%**" in (await brawl.play("dice 90\np1> /strike dog")).gm
    replies = await brawl.play("dice 70 4\ngm> /strike target:Dan who:dog")
    assert "Dan: HP **10/14** (4 hand-to-hand)" in replies.public
