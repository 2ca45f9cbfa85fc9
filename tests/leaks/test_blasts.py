from tests.play import assert_no_leak, hero

MAP = f"""gm> /gm claim
{hero()}gm> /npc add name:Thug
gm> /map set name:warehouse
gm> /map place who:Dan at:M10
gm> /map place who:Thug at:M3
"""
AFTERWARDS = "gm> /time pass 20s\np1> /map show\np1> /roll d100\n"


async def test_a_hidden_victim_of_a_blast():
    script = "gm> /npc add name:Lurker hidden:true\ngm> /map place who:Lurker at:{secret}\np1> /tnt light fuse:9\n"
    await assert_no_leak(MAP + script + "p1> /tnt throw target:M4 sure:true\n" + AFTERWARDS, "L3", "B12")


async def test_a_victim_round_the_corner():
    script = """gm> /map place who:Thug at:{secret}
gm> /map door at:N5 state:open
p1> /tnt light fuse:9
p1> /tnt throw target:Thug
p1> /tnt throw target:M5 sure:true
"""
    await assert_no_leak(MAP + "gm> /map place who:Dan at:M13\n" + script + AFTERWARDS, "O4", "O2")


async def test_a_charge_lit_and_thrown_out_of_sight():
    script = """gm> /map place who:Thug at:O2
gm> /tnt light fuse:30 who:Thug
gm> /tnt throw target:{secret} who:Thug sure:true
p1> /map show
p1> /tnt throw
"""
    await assert_no_leak(MAP + script + AFTERWARDS, "O3", "P2")


async def test_the_picture_of_a_burning_charge_does_not_tell_its_time():
    script = "p1> /tnt light fuse:9\np1> /tnt throw target:M4\ngm> /tnt fuse {secret}\ngm> /time pass 2s\np1> /map show"
    await assert_no_leak(MAP + script, "3", "40", "0")
