"""Whatever a player orders, the answer comes only from what the heroes have seen."""

import pytest

from tests.play import assert_no_leak, hero

# Dan is in the west room, behind a shut door.
ROOMS = {
    "bare": ["##########", "#....#...#", "#.2..+...#", "#....#...#", "##########"],
    "furnished": ["#############", "#....#.3#...#", "#.2..+2.+...+", "#....#..#.1.#", "#############"],
}
ORDERS = [
    "run to H3", "run to L3", "run to Z40", "get behind H2", "fire at G3", "throw a grenade at H3",
    "open the door at I3", "open the door", "go through the door", "open the door, throw a grenade through it",
    "take cover", "flee", "take cover and fire",
    "back off 10 yd", "advance", "run 30 ft east", "run to the exit", "fire", "attack", "shoot the nearest",
    "shoot the guards", "fire at guard", "punch guard", "close with guard", "throw a grenade at guard",
    "open the door, fire at guard", "move for a shot at guard", "shoot the one at H3", "again",
]  # fmt: skip
MENUS = "p1> click Move…\np1> /map place at:H3\np1> /map door at:I3 state:open\np1> /fight status\n"
TABLE = f"gm> /gm claim\n{hero()}p1> /character equip colt\n"
START = "gm> /fight start surprise:none drawn:heroes\n"


def prying(orders):
    return "".join(f"p1> /fight declare {order}\n" for order in orders) + MENUS


def write_plan(folder, name):
    path = folder / f"{name}.txt"
    path.write_text("\n".join(ROOMS[name]), encoding="utf-8")
    return str(path)


async def test_an_unseen_room_reads_the_same_whatever_is_in_it(tmp_path):
    script = f"""{TABLE}gm> /npc add name:Guard
    gm> /map set file:{{secret}}
    gm> /map place who:Dan at:B2
    gm> /map place who:Guard at:H4
    {START}{prying(ORDERS)}"""
    await assert_no_leak(script, *(write_plan(tmp_path, name) for name in ROOMS))


@pytest.mark.parametrize(
    ("hidden", "secrets"),
    [
        (
            "false",
            [
                "/map place who:Guard at:G3",
                "/map place who:Guard at:I2",
                "/gm set who:Guard field:hit_points_left value:0",
            ],
        ),
        ("true", ["/map place who:Guard at:D3", "/map place who:Guard at:B3", "/map place who:Guard at:H3"]),
    ],
)
async def test_someone_unseen_may_be_anywhere(tmp_path, hidden, secrets):
    script = f"""{TABLE}gm> /npc add name:Thug
    gm> /npc add name:Guard hidden:{hidden}
    gm> /map set file:{write_plan(tmp_path, "bare")}
    gm> /map place who:Dan at:B2
    gm> /map place who:Thug at:E4
    gm> /map place who:Guard at:H4
    {START}gm> {{secret}}
    {prying([*ORDERS, "run to D3", "shoot the one at D3", "fire at B3", "get behind C3"])}"""
    await assert_no_leak(script, *secrets)


async def test_an_invisible_foe_steers_no_move(tmp_path):
    orders = ["take cover", "get behind C3", "back off 5 yd", "advance", "run to E3", "shoot the nearest thug", "flee"]
    script = f"""{TABLE}gm> /npc add name:Thug count:2
    gm> /map set file:{write_plan(tmp_path, "bare")}
    gm> /map place who:Dan at:B2
    gm> /map place who:Thug 1 at:E4
    gm> /gm set who:Thug 2 field:invisible value:yes
    gm> /map place who:Thug 2 at:{{secret}}
    {START}{prying(orders)}"""
    await assert_no_leak(script, "B3", "E3")


async def test_a_spot_that_nobody_has_seen_reads_like_one_that_is_not_there(game):
    await game.play(f"{TABLE}gm> /npc add name:Thug\ngm> /map set name:nightclub\n{START}")
    for order in (
        "run to the {}",
        "get behind the {}",
        "open the {} door",
        "flee by the {}",
        "throw grenade at the {}",
    ):
        there, nowhere = [await game.refused(f"p1> /fight declare {order.format(name)}") for name in ("desk", "sofa")]
        assert there.replace("desk", "sofa") == nowhere
