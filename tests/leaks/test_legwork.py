import pytest

from tests.play import assert_no_leak, hero

TABLE = (
    "gm> /gm claim\ndice 3 14 20 1 2 3 4 1\n"
    + hero(mental_aptitude=200, money=500)
    + "p1> /character learn skill:Lockpicking, Disguises, Forgery, Mimicry, French, Legal, Stealth, Sleight of Hand\n"
    + "gm> /npc add name:Guard\n"
)
SECRET_CHECKS = ["Stealth", "Disguises", "Forgery", "Mimicry", "Language", "pickpocket", "records", "Search chance:50"]

SECRETS = {
    "whether it worked": ("".join(f"dice {{secret}}\np1> /check skill:{s}\n" for s in SECRET_CHECKS), "1", "100"),
    "a lock's class": ("dice 1\ngm> /check skill:Lockpicking who:Dan level:{secret}", "II", "VII"),
    "an empty room": ("p1> /check skill:Search\ndice 99\ngm> click {secret}\ngm> click Reveal", "20%", "Nothing there"),
    "an NPC's scores": (
        """gm> /gm set who:Guard field:agility value:{secret}
        gm> /gm set who:Guard field:melee value:{secret}
        gm> /gm set who:Guard field:physical_power value:{secret}
        dice 1
        p1> /check skill:pickpocket target:Guard
        gm> click Reveal
        dice 1
        gm> /check skill:Juggling who:Guard
        gm> /check skill:Catches who:Guard
        gm> /move run who:Guard
        gm> /move leap who:Guard
        gm> /move load who:Guard""",
        "20",
        "90",
    ),
    "an NPC's hit points": (
        "gm> /gm set who:Guard field:hit_points value:{secret}\ngm> /move fall who:Guard height:20",
        "20",
        "40",
    ),
    "a hidden NPC": (
        "gm> /npc add name:Spy hidden:true\n{secret}\np1> /law bail accused:Spy\n"
        "gm> /time pass amount:3 weeks\np1> /roll d100",
        "",
        """gm> /check skill:Climbing who:Spy
        gm> /check skill:Search who:Spy chance:20
        gm> /move fall who:Spy height:10
        gm> /contact add career:fence who:Spy
        gm> /contact ask contact:fence who:Spy
        gm> /build device name:bomb cost:1 time:1 day chance:50 who:Spy
        gm> /law jail who:Spy bail:1""",
    ),
    "a contact's rating": (
        """gm> /contact improve who:Dan contact:bookie points:{secret}
        gm> /contact add who:Dan career:fence rating:{secret}
        dice 40
        p1> /contact ask contact:bookie
        gm> click Nothing to offer
        p1> /contact list
        p1> complete /contact ask contact:
        p1> /character sheet""",
        "1",
        "55",
    ),
    "a device's chance": (
        "gm> /build device name:pen cost:1 time:1 day chance:{secret} who:Dan\ndice 5\ngm> /time pass amount:1 day",
        "10",
        "90",
    ),
    "the police on the trail": (
        "dice 50\ngm> /law identify chance:{secret} who:Dan\ndice 50\ngm> /law arrest chance:{secret} who:Dan",
        "10",
        "90",
    ),
}


@pytest.mark.parametrize("secret", SECRETS)
async def test_players_cannot_tell(secret):
    script, *values = SECRETS[secret]
    await assert_no_leak(TABLE + script, *values)
