from tests.play import assert_no_leak
from tests.systems.crimefighters.fight.test_positions import GUNMAN, TABLE, rooms, start


async def test_what_goes_on_out_of_sight_stays_there(tmp_path):
    play = "p1> /fight declare wait 6s\ndice 1 1\ngm> /fight next\n"
    look = "p1> /fight status\np1> /fight timeline\np1> /aim target:Gunman\np1> /fight declare punch gunman\n"
    script = TABLE + GUNMAN + rooms(tmp_path, Dan="B6", Gunman="H6") + start() + "{secret}\n" + (play + look) * 2
    orders = (f"gm> /fight declare gunman {order}" for order in ("holster, draw", "run to L2", "flee", "surrender"))
    await assert_no_leak(script + "p1> /fight declare take cover\ngm> /fight next", "", *orders)
