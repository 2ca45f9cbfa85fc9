from tests.play import assert_no_leak, hero

SCENE = f"gm> /gm claim\n{hero()}p1> /character equip weapon:Colt .45\n"
ASKING = """
p1> /aim target:Thug shots:3
p1> /aim modifier:-65
p1> /aim who:Thug
p1> /odds d100<=accuracy
p1> /odds d100<=luck
p1> /roll d100<=hit points left
p1> complete /odds dice:d100<=
p1> complete /roll dice:
p1> complete /gm roll dice:
p1> complete /aim target:
p1> /stats
p1> /stats user:gm
p1> /stats user:p1 die:d100
"""


async def test_luck():
    script = f"{SCENE}gm> /npc add name:Thug\ngm> /luck set who:Dan value:{{secret}}{ASKING}"
    await assert_no_leak(script, "good", "normal", "bad")


async def test_an_npcs_numbers():
    script = f"{SCENE}gm> /npc add name:Thug weapon:Colt .45 {{secret}}{ASKING}"
    await assert_no_leak(script, "hit_points:3 accuracy:20", "hit_points:30 accuracy:80")


async def test_a_hidden_npc():
    await assert_no_leak(f"{SCENE}gm> /npc add name:{{secret}} hidden:true{ASKING}", "Thug", "Butler")


async def test_dice_that_the_table_never_saw():
    script = f"""{SCENE}gm> /npc add name:Thug weapon:Colt .45
gm> /luck set who:Dan value:normal
dice {{secret}}
p1> /shoot
dice {{secret}}
gm> /shoot who:Thug
dice {{secret}}
gm> /gm roll d100<={{secret}}
dice {{secret}}
p1> /roll d100 show:gm-only{ASKING}"""
    await assert_no_leak(script, "80", "90")


async def test_sanity_lost_in_secret():
    script = """gm> /gm claim
p1> /coc investigator name:Gem
gm> /coc sanity loss:{secret}/{secret} who:Gem
p1> /odds d100<=sanity
p1> /roll d100<=sanity"""
    await assert_no_leak(script, "1", "3")
