from tests.play import assert_no_leak, hero

DAN = f"gm> /gm claim\n{hero()}p1> /character equip Colt .45\ngm> /npc add name:Thug\n"
FIGHT = "gm> /fight start distance:10yd surprise:none drawn:heroes\n"


async def test_a_fuse_that_the_gm_put_out():
    lit = "p1> /fight declare light tnt 10s, wait 9s\ndice 1 1 1 1\ngm> /time pass 2s\n"
    look = "gm> /time pass 3s\np1> /fight status\np1> /fight timeline\np1> /tnt throw\ngm> /fight end"
    await assert_no_leak(f"{DAN}{FIGHT}{lit}{{secret}}\n{look}", "", "gm> /tnt fuse 0")


async def test_the_class_of_a_shot_lock():
    shot = "gm> /shoot who:Dan lock:{secret}\n"
    await assert_no_leak(f"{DAN}dice 10 2\n{shot}{FIGHT}{shot}dice 1 1 10 3\ngm> /fight next", "7", "9")


async def test_what_a_shot_takes_off_a_lock():
    await assert_no_leak(f"{DAN}dice 10 {{secret}}\ngm> /shoot who:Dan lock:7", "1", "6")


async def test_an_order_says_nothing_of_someone_hidden():
    orders = ["fire at the desk", "shoot desk clerk", "punch the clerks", "shoot the other one", "Desk Clerk dances 2s"]
    play = "".join(f"p1> /fight declare {order}\n" for order in orders) + "p1> /throw weapon:grenade target:clerk"
    await assert_no_leak(f"{DAN}{{secret}}\n{FIGHT}{play}", "", "gm> /npc add name:Desk Clerk hidden:true")
