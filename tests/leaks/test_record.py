import pytest

from tests.play import assert_no_leak, hero

SCRIPT = f"""gm> /gm claim
gm> /log night
{hero(power="Luck")}
gm> /log scene title:Docks
{{secret}}
p1> /roll d6
gm> /log scene title:Roof
gm> /gm screen
gm> /log recent count:20
p1> /log recent
p1> /log export
p1> /log export format:html
p1> /character export
p1> /privacy
p1> click Get my data
"""


@pytest.mark.parametrize(
    "secret",
    [
        "gm> /gm roll d100\n" * 60,
        "gm> /npc add name:Tsien hidden:true",
        "gm> /npc add name:Tsien hidden:true\ngm> /undo",
        "gm> /log note text:The butler secret:true",
        "gm> /luck set who:Dan value:bad",
        "gm> /gm set who:Dan field:contact_1_rating value:99",
    ],
    ids=["rolls", "npc", "undo", "note", "luck", "rating"],
)
async def test_no_export_shows_that_there_was_a_secret(secret):
    await assert_no_leak(SCRIPT, "", secret)
