import pytest

from pulpbot.systems.cthulhu.checks import outcome_of, resistance
from pulpbot.systems.cthulhu.tables import SKILLS, damage_bonus
from tests.investigators import KEEPER, investigator
from tests.play import SCRIPTS, hero


@pytest.mark.parametrize(
    ("low", "high", "bonus"),
    [
        (2, 12, "-1d6"),
        (13, 16, "-1d4"),
        (17, 24, ""),
        (25, 32, "+1d4"),
        (33, 40, "+1d6"),
        (41, 56, "+2d6"),
        (57, 72, "+3d6"),
        (73, 88, "+4d6"),
        (89, 104, "+5d6"),
        (105, 120, "+6d6"),
    ],
)
def test_damage_bonus_at_both_edges(low, high, bonus):
    assert damage_bonus(low) == damage_bonus(high) == bonus


def test_a_fifth_of_the_chance_impales():
    assert [outcome_of(face, 37) for face in range(1, 101)] == ["impale"] * 7 + ["success"] * 30 + ["failure"] * 63


def test_resistance():
    pairs = [(10, 15), (13, 18), (10, 11), (20, 10), (5, 15)]
    assert [resistance(*pair).total for pair in pairs] == [25, 25, 45, 100, 0]


def test_the_skill_list():
    assert len(SKILLS) == 54
    assert [name for name, skill in SKILLS.items() if skill.speciality] == ["Art", "Language", "Perform"]
    assert [SKILLS[name].default for name in ("Firearms", "First Aid", "Cthulhu Mythos")] == [20, 30, 0]


async def test_the_tour(game):
    replies = await game.play((SCRIPTS / "cthulhu.txt").read_text())
    for public in [
        "STR **9** · CON **12** · SIZ **12** · INT **9**\nPOW **11** · DEX **13** · APP **9** · EDU **9**",
        "Idea **45%** · Luck **55%** · Know **45%**",
        "Ethnicity: Irish",
        "HP **13/13**",
        "Language (Italian) 1 → **30%**\n-# Skill points left: **191**",
        "Notice **45%** · rolled 40",
        "**Temporary insanity**",
        "Cthulhu Mythos +5, so Sanity can be at most 94",
        "Mulroney **overcomes** Ghoul",
        "Gem: HP 12 → **6** · **unconscious**",
        "1d4 (4) + 2 + 1d4 (4) + 2 + 1d4 (4) = **16**\n**Ghoul drops.**",
        "Gem heals **2**: HP 6 → **8**\n",
        "= **25%**",
    ]:
        assert public in replies.public
    for secret in ["14 against 17: -15 = **35%**", "Claw **30%**", "HP 13 → **-2**", "the player thinks 55"]:
        assert secret in replies.gm
        assert secret not in replies.seen_by("p1") + replies.seen_by("p2")


async def test_every_change_can_be_undone(game):
    await game.play(KEEPER + investigator() + "gm> /coc hurt who:Gem damage:1")
    for line in [
        "p2> /coc investigator name:Vera",
        "gm> /coc npc name:Cultist count:2",
        "p1> /coc skills skills:Drive 60",
        "p1> /coc sanity loss:1/1d6",
        "gm> /coc sanity loss:1/1d6 who:Gem",
        "gm> /coc strike skill:100 target:Gem",
        "gm> /coc hurt who:Gem damage:3",
        "gm> /coc heal who:Gem",
        "gm> /gm set who:Gem field:library use value:70",
        "gm> /gm set who:Gem field:head capacity value:7",
        "p1> /character rename name:Jem",
        "p1> /character retire",
    ]:
        await game.undoes(line)


async def test_checks_read_what_people_type(game):
    await game.play(investigator(skills="Language (French) 40; art history 30 and FIREARMS: 55%"))
    for typed, chance in [
        ("idea", "Idea **60%**"),
        ("LUCK", "Luck **50%**"),
        ("dex x3", "DEX × 3 **39%**"),
        ("Dexterity", "DEX × 5 **65%**"),
        ("dodge", "Athletics **25%**"),
        ("french", "Language (French) **40%**"),
        ("language german", "Language (German) **1%**"),
        ("art history", "Art History **30%**"),
        ("firarms modifier:-10", "Firearms 55, modifier -10 = **45%**"),
        ("Lockpick 33%", "Lockpick **33%**"),
    ]:
        assert chance in (await game.play(f"p1> /coc check skill:{typed}")).public


async def test_refusals_name_the_cause(game):
    await game.play(KEEPER + investigator() + hero("p2"))
    for line, cause in [
        ("p1> /coc skills skills:Cthulhu Mythos 10", "cannot buy"),
        ("p1> /coc skills skills:Language 40", "needs a speciality"),
        ("p1> /coc skills skills:Notice", "needs a name and a score"),
        ("p1> /coc skills skills:Notice 10", "starts at 25%"),
        ("p1> /coc skills skills:Rifle 61", "60% at most"),
        ("p1> /coc skills skills:Law 99, Ride 99, Pilot 99, Physics 36", "costs 321 skill points, and Gem has 320"),
        ("p1> /coc sanity loss:1d6", "`1/1d6`"),
        ("p1> /coc sanity loss:1/lots", "`loss` takes a number"),
        ("p1> /coc resist active:STR passive:STR", "Whose STR?"),
        ("p1> /coc npc name:Ghoul", "Only the GM"),
        ("p1> /coc check skill:Notice who:Dan", "Use `/shoot`"),
        ("p2> /coc check skill:Notice", "Use `/shoot`"),
        ("p1> /reload", "`/busters shoot`"),
        ("p3> /coc check skill:Notice", "`skill:45`"),
    ]:
        assert cause in await game.refused(line)


async def test_lowering_a_skill_gives_its_points_back(game):
    replies = await game.play(investigator() + "p1> /coc skills skills:Law 55\np1> /coc skills skills:Law 15")
    assert "left: **310**" in replies[-1].text


async def test_sanity_thresholds(game):
    await game.play(KEEPER + investigator())

    async def lose(points, *faces):
        return (await game.play(f"dice 99 {' '.join(faces)}\np1> /coc sanity loss:0/{points} mythos:true")).public

    assert "Idea" not in await lose(4)
    assert "does not sink in" in (nine := await lose(5, "61"))
    assert "Indefinite" not in nine
    assert "10 of 50 lost in an hour. Months: 1d6 (3) = **3**\nCthulhu Mythos +5" in await lose(1, "3")
    assert "insanity" not in await lose(4)
    await game.play("gm> /time pass amount:1 hour")
    next_hour = await lose(5, "60")
    assert "Temporary insanity" in next_hour
    assert "Mythos +1" in next_hour
    assert "Indefinite" not in next_hour
    assert "Permanent insanity" in await lose(40)


async def test_a_secret_loss_reaches_the_sheet_when_revealed(game):
    await game.play(KEEPER + investigator() + "gm> /coc sanity loss:3/3 who:heroes")
    assert "Sanity **50**" in (await game.play("p1> /coc sheet")).seen_by("p1")
    await game.play("gm> click Reveal")
    assert "Sanity **47**" in (await game.play("p1> /coc sheet"))[0].text


@pytest.mark.parametrize(
    ("damage", "con_roll", "state"),
    [
        (5, 99, "HP 12 → **7**$"),
        (6, 60, "HP 12 → **6**\n-# shock"),
        (6, 61, "HP 12 → **6** · **unconscious**"),
        (10, 1, "HP 12 → **2** · **unconscious**$"),
        (12, 1, "HP 12 → **0** · **dying**"),
    ],
)
async def test_wounds(game, damage, con_roll, state):
    replies = await game.play(f"{KEEPER}{investigator()}dice {con_roll}\ngm> /coc hurt who:Gem damage:{damage}")
    assert state in replies.public + "$"
