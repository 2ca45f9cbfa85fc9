"""What a GM does most in an evening, and how many commands, presses and picks each takes."""

from dataclasses import dataclass

import pytest

from tests.play import hero

PARTY = f"""
gm> /gm claim
{hero(mental_aptitude=90)}
p1> /character equip colt
p1> /character learn lockpicking, medical
{hero("p2", "Vera")}
"""
THUGS = PARTY + "gm> /npc add name:Thug count:3 weapon:colt hit_points:30\n"
FIGHT = THUGS + "gm> /fight start distance:10 surprise:none drawn:both prepared:heroes\n"
DECLARED = FIGHT + "gm> click They wait\np1> select Thug 2\np2> /fight declare wait 9s\n"
BRAWL = THUGS + "gm> /fight start distance:3ft surprise:none prepared:heroes\ngm> click They wait\n"
CASE = PARTY + "gm> /case start editor\n"
CHASE = THUGS + "gm> /drive chase quarry:sedan pursuer:speedster quarry_crew:Thugs pursuer_crew:Dan\n"
BLEEDING = PARTY + "gm> /hazard damage target:Vera amount:10\n"
# Initiative for the foes, then a hit in the leg for 3 + 4.
NEXT_HITS = "dice 1 1 21 3 4\ngm> click Next\n"


@dataclass(frozen=True)
class Errand:
    cost: int
    before: str
    script: str
    proof: str
    # Played afterwards, only to bring the proof to light.
    after: str = ""
    seat: str = "p2"


ERRANDS = {
    "1 advance the fight": Errand(1, DECLARED, "gm> click Next", "Waiting for Dan"),
    "2 a shot's place and damage": Errand(
        0, DECLARED, "", "**hits** Thug 2 with the Colt .45: right leg, **7**", NEXT_HITS
    ),
    "2 a shot's ammunition": Errand(0, DECLARED, "", "Colt .45 6/7", NEXT_HITS),
    "3 order a group, who keep at it": Errand(
        1,
        FIGHT,
        "gm> /fight declare thugs shoot Vera",
        "Thug 3 → Vera",
        "gm> /gm set who:Vera field:hp value:900\ngm> /time pass 8s\ngm> /time pass 2s",
        "gm",
    ),
    "4 a player declares": Errand(1, FIGHT, "p1> select Thug 2", "**Dan**: fire at Thug 2 (1 s)\n-# Waiting for Vera"),
    "4 declare for a player": Errand(1, FIGHT, "gm> /fight declare Dan fires at thug 3", "**Dan**: fire at Thug 3"),
    "5 set the scene, and it sticks": Errand(
        1,
        DECLARED,
        "gm> /fight set range:20 cover:50 light:dark movement:moving",
        "range 20 yd -10, half cover -25, darkness -40",
        "gm> click Next\np1> click Again\ngm> click Next",
    ),
    "6 see everyone's state": Errand(1, DECLARED + NEXT_HITS, "gm> /gm screen", "**Thug 2** · HP **23/30**", seat="gm"),
    "7 a made-up secret chance": Errand(
        1, PARTY, "dice 30\ngm> /gm roll 30% guard wakes", "≤ 30: **success**", seat="gm"
    ),
    "8 undo": Errand(1, BLEEDING, "gm> /undo", "HP **14/14**", "p2> /character sheet"),
    "8 correct hit points": Errand(
        1, BLEEDING, "gm> /gm set who:Vera field:hp value:9", "HP **9/14**", "p2> /character sheet"
    ),
    "9 punch": Errand(1, BRAWL, "p2> select Thug 1", "Vera **hits** Thug 1", "dice 1 1 2\ngm> click Next"),
    "10 time an improvised action": Errand(1, FIGHT, "p1> /fight declare tip the table, 3 s", "tip the table (3 s)"),
    "10 amend it": Errand(
        1,
        FIGHT + "p1> /fight declare tip the table 3s\n",
        "gm> /fight amend who:Dan seconds:2",
        "__Second 2:__ Dan finishes: tip the table",
        "dice 1\ngm> /time pass 2s",
    ),
    "11 a lock": Errand(1, PARTY, "dice 45\np1> /check lockpick level:IV", "Dan **opens** the lock"),
    "11 a search, and its minute": Errand(1, PARTY, "gm> /check search who:Dan chance:20", "Time passes: **1 min**"),
    "12 bring on a group": Errand(1, CASE + "gm> /case scene square\n", "gm> click Enter: Sedan crew", "**Gunman 3** "),
    "13 hand out a clue": Errand(1, CASE + "gm> /case scene\n", "gm> click Clue: The note", "**The note**"),
    "13 whisper": Errand(1, PARTY, "gm> /gm whisper p2 text:You are being followed", "You are being followed"),
    "14 a reaction": Errand(1, PARTY, "dice 76\ngm> /react", "**Helpful**", seat="gm"),
    "14 Presence": Errand(1, PARTY, "p1> /presence", "Presence **works**", seat="gm"),
    "14 a contact": Errand(
        1, "gm> /gm claim\np1> /character roll name:Dan type:avenger\n", "p1> /contact ask police", "Rating", seat="gm"
    ),
    "15 pass time": Errand(1, PARTY, "gm> /time pass 10 min", "Time passes: **10 min**"),
    "15 be warned of a death": Errand(1, BLEEDING, "gm> /time pass 1 day", "No time has passed", seat="gm"),
    "15 treat a wound": Errand(1, BLEEDING, "dice 1\np1> /heal treat Vera", "**treats** Vera"),
    "15 a step of a chase": Errand(1, CHASE, "gm> click Straight", "closing · 5 s in"),
    "the first secret roll": Errand(2, "", "gm> /gm claim\ndice 37\ngm> /gm roll d100", "= **37**", seat="gm"),
    "the first shot at a foe": Errand(
        5,
        "",
        "gm> /gm claim\ngm> /npc add Thug\np1> /character roll Dan\np1> /character equip colt\n"
        "dice 1\np1> /shoot target:thug",
        "Dan **hits** Thug",
    ),
}


def interactions(script):
    return sum(">" in line for line in script.splitlines())


@pytest.mark.parametrize("errand", ERRANDS.values(), ids=ERRANDS)
async def test_it_is_done_at_its_cost(game, errand):
    await game.play(errand.before)
    replies = await game.play(f"{errand.script}\n{errand.after}")
    assert errand.proof in replies.seen_by(errand.seat)
    assert interactions(errand.script) == errand.cost
