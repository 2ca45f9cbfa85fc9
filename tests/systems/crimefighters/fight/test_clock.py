import asyncio
import re

import pytest

from pulpbot.core.turn import Caller
from pulpbot.referee.requests import Press
from tests.fights import events, timed
from tests.play import SCRIPTS, hero

MISS = 98
SET_UP = f"""
gm> /gm claim
{hero()}
p1> /character equip weapon:Colt .45
gm> /npc add name:Thug accuracy:60 hit_points:10 weapon:Colt .45
"""
START = "gm> /fight start distance:15ft surprise:none"


@pytest.fixture
async def duel(game):
    await game.play(SET_UP + START)
    return game


@pytest.fixture
async def guns_out(game):
    await game.play(f"{SET_UP}{START} drawn:both")
    return game


async def test_the_books_example(duel):
    await duel.play("p1> /fight declare draw, fire\ngm> /fight declare actions:draw, fire who:thug")
    first = await duel.play(f"dice 3 1 {MISS}\ngm> /fight next")
    assert events(first) == ["4s · Dan draws the Colt .45.", "5s · Dan **misses** Thug with the Colt .45."]
    assert "Waiting for Dan" in first.public
    second = await duel.play(f"p1> /shoot\ndice {MISS} {MISS}\ngm> /fight next")
    assert events(second) == [
        "6s · Thug draws the Colt .45.",
        "7s · Dan **misses** Thug with the Colt .45.",
        "7s · Thug **misses** Dan with the Colt .45.",
    ]


@pytest.mark.parametrize(
    ("options", "faces", "initiative"),
    [
        ("surprise:none prepared:heroes", "2", "heroes prepared 5 · foes rolled 2"),
        ("surprise:heroes prepared:foes", "4", "heroes rolled 4 · foes prepared 5, surprise +1 = 6"),
        ("surprise:foes prepared:both", "1 3", "heroes rolled 1, surprise +1 = 2 · foes rolled 3"),
    ],
)
async def test_initiative_bonuses(game, options, faces, initiative):
    replies = await game.play(f"{SET_UP}gm> /fight start distance:30 {options}\ndice {faces}\ngm> /fight next")
    assert initiative in replies.gm
    assert not re.search("foes (prepared|rolled)", replies.public)


async def test_foresight_counts_once_for_a_side(game):
    seers = hero(power="Foresight") + hero("p2", "Vera", power="Foresight")
    replies = await game.play(f"gm> /gm claim\n{seers}{START}\ndice 2 2\ngm> /fight next")
    assert "heroes rolled 2, Foresight +1 = 3" in replies.public


async def test_two_can_drop_each_other_in_one_second(guns_out):
    replies = await guns_out.play("p1> /shoot\ngm> /fight declare fire\ndice 2 2 1 50 4 4 1 1 50 4 4 1\ngm> click Next")
    assert "1s · **Thug drops.**" in timed(replies)
    assert "1s · Dan: HP **4/14** (10 lethal) · **incapacitated**" in timed(replies)


async def test_successive_shots_run_on_across_seconds_and_reset_with_a_new_action(guns_out):
    replies = await guns_out.play(f"p1> /fight declare fire 2, fire\ndice 2 2 {MISS} {MISS} {MISS}\ngm> /fight next")
    assert re.findall(r"\*\*(\d+)%", replies.public) == ["65", "55", "45"]
    replies = await guns_out.play(f"p1> click Again\ndice {MISS} {MISS} {MISS}\ngm> /fight next")
    assert events(replies)[0].startswith("5s")
    assert "Accuracy Right **65%**" in replies.public


async def test_an_automatic_fires_at_its_rate_and_a_jam_ends_the_string(duel):
    await duel.play("p1> /character equip thompson\np1> /fight declare fire 7")
    replies = await duel.play(f"dice 2 2 {MISS} {MISS} {MISS} {MISS} 99\ngm> /fight next")
    assert events(replies)[1:] == [
        "5s · Dan **misses** Thug with the Thompson SMG, 3 times.",
        "6s · Dan **misses** Thug with the Thompson SMG. Dan's Thompson SMG **jams**.",
    ]
    assert "jammed" in await duel.refused("p1> /shoot")
    replies = await duel.play(f"p1> click Again\ndice 5 2 {MISS}\ngm> /fight next")
    assert [event[:3].strip() for event in events(replies)][:3] == ["8s", "9s", "10s"]
    assert "9s · Dan **clears**" in timed(replies)


async def test_cancelling_costs_a_second_only_once_the_clock_has_run(guns_out):
    assert "costs" not in (await guns_out.play("p1> /fight declare climb the fence 9s\np1> /fight cancel")).public
    await guns_out.play("p1> /fight declare climb the fence 9s\ndice 2 2\ngm> /time pass 2s")
    assert "costs a second" in (await guns_out.play("p1> /fight cancel")).public
    assert events(await guns_out.play(f"p1> /shoot\ndice {MISS}\ngm> /fight next"))[0].startswith("4s")


async def test_an_action_declared_in_the_middle_of_another_follows_it(guns_out):
    await guns_out.play("p1> /fight declare climb the fence 4s\ndice 2 2\ngm> /time pass 1s\np1> /shoot")
    assert events(await guns_out.play(f"dice {MISS}\ngm> /fight next")) == [
        "4s · Dan finishes: climb the fence.",
        "6s · Dan **misses** Thug with the Colt .45.",
    ]


async def test_the_gm_amends_a_time_and_declares_for_an_absent_player(duel):
    await duel.play("gm> /fight declare actions:tip the table 3s who:Dan\ngm> /fight amend who:Dan seconds:6")
    assert events(await duel.play("dice 2 2\ngm> /fight next")) == ["6s · Dan finishes: tip the table."]


async def test_an_npcs_order_repeats_and_he_reloads_by_himself(guns_out):
    await guns_out.play("gm> /gm set who:thug field:ammo value:2\np1> /fight declare wait 13s\ngm> /fight declare fire")
    replies = await guns_out.play(f"dice 2 2 {MISS} {MISS} {MISS}\ngm> /fight next")
    assert [event.split()[0] for event in events(replies) if "Thug" in event] == ["1s", "3s", "11s", "12s"]
    assert "11s · Thug reloads the Colt .45." in timed(replies)


async def test_the_scene_sticks_and_the_latest_word_wins(guns_out):
    async def working(declaration):
        return (await guns_out.play(f"{declaration}\ndice {MISS}\ngm> /fight next")).public

    await guns_out.play("dice 2 2\ngm> /fight next\ngm> /fight set light:dark range:20")
    await guns_out.play("gm> /fight set who:thug cover:50 movement:moving")
    assert "range 20 yd -10, half cover -25, darkness -40, target moving -10 = **-20%**" in await working("p1> /shoot")
    assert "range 30 yd -15, darkness" in await working("p1> /shoot range:30 cover:none")
    assert "range 30 yd -15, darkness" in await working("p1> click Again")
    assert "= **0%**" in (await guns_out.play("p1> /aim target:thug")).seen_by("p1")
    await guns_out.play("gm> /fight set light:clear range:5 cover:25 movement:still")
    assert "Accuracy Right 65, quarter cover -10 = **55%**" in await working("p1> click Again")


async def test_a_charge_takes_the_time_to_run_and_a_wounded_leg_doubles_it(game):
    await game.play(f"{SET_UP}gm> /fight start distance:68ft surprise:none")
    assert "run at Thug (4 s), strike Thug (1 s)" in (await game.play("p1> /fight declare charge thug")).public
    await game.play("gm> /gm set who:Dan field:left_leg_wounded value:yes")
    assert "run at Thug (8 s)" in (await game.play("p1> /fight declare charge thug")).public


async def test_tnt_held_too_long_goes_off_in_the_hand(duel):
    replies = await duel.play("p1> /fight declare light tnt 3s, wait 5s, throw it\ndice 2 2 1 1 7\ngm> /fight next")
    assert events(replies)[1].startswith("3s · **BOOM!** 1 stick of TNT explodes in Dan's hand")
    assert "within 5 ft: 1d10 (7)" in replies.public


async def test_the_tracker_is_one_message_edited_in_place(game):
    replies = await game.play(
        f"{SET_UP}{START}\np1> /shoot\nrestart\ngm> /fight next\ngm> /gm set Dan field:ammo value:2"
    )
    trackers = [seen for seen in replies if "Fight tracker" in seen.text]
    assert len({seen.id for seen in trackers}) == 1
    assert [seen.edited for seen in trackers] == [False, True, True, True]
    assert "Colt .45 2/7" in trackers[-1].text


async def test_a_stale_button_says_so_and_a_player_cannot_step(duel):
    replies = await duel.play("gm> click They wait\np1> /shoot")
    [declared] = [seen for seen in replies if seen.via == "channel" and "Next" in seen.buttons]
    assert "Only the GM" in await duel.refused("p1> click Next")
    await duel.play("gm> /fight next")
    [stale] = await duel.table.press("gm", declared.id, "Next")
    assert "That button is old" in stale.text


async def test_two_presses_at_once_advance_it_once(duel):
    await duel.play("p1> /fight declare wait 3s")
    [(token,)] = duel.rows("SELECT token FROM control WHERE kind = 'NextStep' LIMIT 1")
    table = duel.table
    gm = Caller(table.user_id("gm"), guild_id=table.guild_id, home_channel_id=table.channel_id("table"))
    outcomes = await asyncio.gather(*(table.bot.referee.run(gm, Press(token)) for _ in range(2)))
    assert ["That button is old" in outcome.messages[0].card.text for outcome in outcomes] == [False, True]


async def test_the_end_sums_up_and_is_kept_for_experience(guns_out):
    await guns_out.play("gm> /npc add name:Goon count:2\np1> /shoot target:thug")
    await guns_out.play(
        "gm> /fight declare actions:surrender who:goon 1\ngm> /fight declare actions:flee 1s who:goon 2"
    )
    replies = await guns_out.play("dice 2 2 1 50 4 4 1\ngm> /fight next\ngm> /fight next\ngm> /fight end")
    assert "**Down:** Thug\n**Captured:** Goon 1\n**Got away:** Goon 2" in replies.public
    assert "dead" not in replies.public
    [(record,)] = guns_out.rows("SELECT data FROM entity WHERE kind = 'fight_record'")
    assert re.findall(r'"fate":"(\w+)"', record) == ["killed", "captured", "escaped"]


def _shoot_out():
    return (SCRIPTS / "square_shoot_out.txt").read_text()


async def test_an_exchange_of_fire_costs_each_player_one_interaction_and_the_gm_one(game):
    set_up, *exchanges = _shoot_out().split("# aftermath")[0].split("# exchange")
    await game.play(set_up)
    for exchange in exchanges:
        assert sorted(re.findall(r"^(\w+)>", exchange, re.MULTILINE)) == ["gm", "p1", "p2", "p3"]
        fired = [event for event in events(await game.play(exchange)) if re.search(r"hits|miss", event)]
        attackers = " ".join(event.split("**")[0] for event in fired)
        assert {"Dan", "Vera", "Bob", "Tail"} <= set(re.findall(r"\w+", attackers))


async def test_every_step_survives_a_restart_and_can_be_undone(game):
    set_up, fight = _shoot_out().split("gm> /fight start")
    await game.play(set_up)
    steps = [line for line in f"gm> /fight start{fight}".splitlines() if ">" in line and "status" not in line]
    states = []
    for line in steps[:10] + steps[-1:]:
        states.append(game.state())
        await game.play(f"{line}\nrestart")
        assert game.state() != states[-1], line
    for state in reversed(states):
        await game.play("gm> /undo")
        assert game.state() == state


async def test_a_power_takes_its_seconds_and_a_wound_breaks_concentration(guns_out):
    await guns_out.play("gm> /gm set Dan field:power value:fear\ngm> /power focus who:Dan item:a ring")
    assert "3s · Dan uses **Fear**" in timed(await guns_out.play("p1> /power fear thug\ndice 2 2 99\ngm> /fight next"))
    replies = await guns_out.play("p1> /power fear thug\ngm> /time pass 2s\ngm> /fight declare fire")
    replies = await guns_out.play("dice 1 10 1 1\ngm> /fight next")
    assert "6s · Dan's concentration is **broken**." in timed(replies)
    assert "Fear" not in replies.public


async def test_nobody_sees_an_invisible_hero_or_aims_at_him_unbidden(duel):
    await duel.play(f"{hero('p2', 'Vera')}gm> /gm set Dan field:power value:invisibility\np1> /power invisibility")
    assert "fire at Vera" in (await duel.play("gm> /fight declare fire")).gm
    replies = await duel.play(
        "p1> /fight declare tip the table 2s\ndice 2 2\ngm> /fight next\np2> /character sheet Dan"
    )
    assert "tip the table" in replies.seen_by("p1")
    assert not re.search("tip the table|13/14", replies.seen_by("p2"))


async def test_an_old_menu_does_not_shoot_a_man_who_has_dropped_since(duel):
    await duel.play("gm> /gm set thug field:incapacitated value:yes")
    assert "already down" in await duel.refused("p1> select Thug")


async def test_they_attack_does_not_send_in_the_heroes_allies(duel):
    await duel.play("gm> /npc add name:Editor\ngm> /fight set who:Editor side:heroes\ngm> /fight next")
    ordered = (await duel.play("gm> click They attack")).gm
    assert "**Thug**" in ordered
    assert "**Editor**" not in ordered
