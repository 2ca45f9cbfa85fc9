"""Secrets that one feature keeps and another could let out."""

import pytest

from tests.investigators import KEEPER, investigator
from tests.patients import hurt, party, setting, skip
from tests.play import assert_no_leak, hero

FIGHT = "gm> /fight start distance:10 surprise:none\n"
VANISHED = party(power="Invisibility", hit_points=30) + "p1> /power invisibility\n"


@pytest.mark.parametrize("command", ["character rename", "character roll", "coc investigator"])
async def test_taking_an_npcs_name_does_not_bring_out_his_true_one(command):
    script = f"gm> /gm claim\n{hero()}gm> /npc add name:Butler {{secret}}\np1> /{command} name:Butler"
    await assert_no_leak(script, "", "true_name:Moriarty")


@pytest.mark.parametrize("aid", ["", "gm> /heal doctor who:Thug 1\n"], ids=["untreated", "treated"])
@pytest.mark.parametrize("track", ["lethal", "hand-to-hand"])
async def test_the_end_of_a_fight_does_not_tell_the_dead_from_the_living(track, aid):
    script = party() + FIGHT + hurt(2, track, "Thug 1") + aid + setting("unconscious_minutes", 60, "Thug 1")
    await assert_no_leak(script + setting("dead", "{secret}", "Thug 1") + "gm> /fight end", "yes", "no")


async def test_a_group_as_target_leaves_out_the_hidden_in_a_fight():
    script = party() + "p1> /character equip colt\ngm> /npc add name:Cop weapon:colt\n" + FIGHT + "{secret}\n"
    script += setting("unconscious_minutes", 60, "Thug 1") + setting("unconscious_minutes", 60, "Thug 2")
    script += "gm> /fight declare actions:fire at thugs who:Cop\np1> /fight declare wait 20s\n" + skip("12s")
    await assert_no_leak(script, "", "gm> /npc add name:Thug hidden:true\ngm> /fight declare actions:wait who:Thug 3")


@pytest.mark.parametrize(
    "command",
    [
        "gm> /busters declare who:Gem target:cultists\ngm> /busters round",
        "gm> /busters shoot who:Gem target:cultists shots:2",
        "gm> /busters gun gun:.38 who:Cop\ngm> /busters round target:cultists\n" * 2,
    ],
    ids=["declared", "at once", "standing orders"],
)
async def test_a_group_as_target_leaves_out_the_hidden_in_call_of_cthulhu(command):
    script = KEEPER + investigator() + "p1> /busters gun .38\ngm> /coc npc name:Cop\n{secret}\n"
    script += "gm> /coc npc name:Cultist hit_points:90\n"
    await assert_no_leak(script + command, "", "gm> /coc npc name:Cultist count:2 hidden:true")


async def test_a_search_that_the_gm_calls_for_does_not_say_what_is_hidden():
    script = party() + "p1> /character learn Stage Magic\ngm> /check who:Dan chance:20 skill:{secret}"
    await assert_no_leak(script, "Search", "secret panel")


@pytest.mark.parametrize(
    "event",
    [
        "p2> /heal treat target:Dan",
        "gm> /heal doctor who:Dan fee:0",
        "gm> /heal hospital who:Dan rate:0 days:1\ngm> /heal discharge who:Dan",
        "gm> /hazard drug target:Dan kind:stimulant",
        FIGHT + "gm> /fight end",
    ],
    ids=["first aid", "doctor", "hospital", "stimulant", "fight"],
)
async def test_an_invisible_heros_wounds_reach_only_their_player(game, event):
    await game.play(VANISHED + hurt(3))
    replies = await game.play(event)
    assert not any(word in replies.seen_by("p2") for word in ("/30", "Bleeding", "of rest"))
    assert ("/30" in replies.seen_by("p1")) != ("fight" in event)


async def test_aiming_at_someone_invisible_does_not_show_where_they_are(game):
    await game.play(VANISHED + "p2> /character equip colt\n" + FIGHT)
    await game.play("p1> /fight declare take cover\ngm> /time pass 8s")
    assert "nowhere to be seen" in await game.refused("p2> /aim target:Dan")
    assert "half cover" in (await game.play("gm> /aim who:Vera target:Dan")).gm


async def test_undoing_something_half_secret_repeats_only_the_public_half():
    script = party() + "dice {secret} 2\np1> /tnt light fuse:6\ngm> /undo\ndice {secret}\np1> /presence target:Thug 1\n"
    await assert_no_leak(script + "gm> /undo\np2> /log recent\np2> /log export", "1", "5")


async def test_undoing_a_secret_leaves_no_trace():
    script = party() + FIGHT + "{secret}\np2> /log recent\n" + skip("5s")
    await assert_no_leak(script, "", "gm> /hazard poison target:Dan onset:1h\ngm> /undo")


FORMER_GM = f"admin> /gm claim\nadmin> /gm handover p3\n{hero()}"
DEPOSED = "p3> /gm handover gm\n"


@pytest.mark.parametrize(
    ("leftover", "button"),
    [
        ("p3> /gm roll d100", "Reveal"),
        ("p3> /npc add name:Sniper hidden:true", "Bring on"),
        ("p3> /npc add name:Thug\np3> /character sheet who:Thug", "Dossier"),
        ("p3> /xp award", "Award"),
        ("p3> /gm roll d6\n" * 7 + "p3> /gm inbox", "Older"),
    ],
    ids=["reveal", "bring on", "dossier", "award", "inbox"],
)
async def test_a_former_gms_buttons_are_refused(game, leftover, button):
    await game.play(f"{FORMER_GM}{leftover}\n{DEPOSED}")
    assert "Only the GM" in await game.refused(f"p3> click {button}")


async def test_a_former_gm_gets_no_secret_that_waited_or_came_later(game):
    await game.play(f"{FORMER_GM}dms p3 closed\np1> /roll d100 label:Waiting show:gm-only\n")
    script = "admin> /gm handover gm\ndms p3 open\np1> /roll d100 label:Later show:gm-only\n"
    replies = await game.play(script + "p3> /log recent\np3> /gm inbox\np3 in dm> /gm inbox\ngm> /gm inbox")
    for label in ("Waiting", "Later"):
        assert label in replies.gm
        assert label not in replies.seen_by("p3")


async def test_a_former_gms_button_does_not_say_whether_an_ambusher_is_still_there():
    script = f"{FORMER_GM}p3> /npc add name:Sniper hidden:true\np3> /fight start distance:10 surprise:none\n"
    script += "p3> /fight declare actions:creep 20s who:Sniper\np3> /time pass 6s\n"
    script += f"p3> /fight declare actions:wait who:Sniper\n{DEPOSED}{{secret}}\np3> click Cancel and start now"
    await assert_no_leak(script, "", "gm> /npc remove Sniper")


async def test_a_former_gms_button_does_not_say_whether_a_secret_roll_was_made():
    script = f"{FORMER_GM}dice 1\np3> /train roof speed:60 who:Spy bonus:0 secret:true\n{DEPOSED}"
    await assert_no_leak(
        script + "{secret}\np3> click Reflex save", "", "gm> /train rider who:Spy place:off secret:true"
    )


@pytest.mark.parametrize("aid", ["treat", "stimulant"])
async def test_undoing_first_aid_does_not_tell_the_dead_from_the_living(aid):
    script = party() + hurt(2, who="Thug 1") + setting("incapacitated", "yes", "Thug 1") + "{secret}"
    script += setting("unconscious_minutes", 60, "Thug 1") + f"p2> /heal {aid} target:Thug 1\ngm> /undo\ngm> /gm screen"
    await assert_no_leak(script, "", "gm> /heal doctor who:Thug 1\n" + setting("dead", "yes", "Thug 1"))


async def test_the_heroes_initiative_does_not_say_whether_the_foes_were_prepared():
    script = party() + "gm> /fight start distance:10 surprise:none prepared:{secret}\ndice 3 3\n" + skip("1s")
    await assert_no_leak(script, "heroes", "both")
