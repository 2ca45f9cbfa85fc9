from pathlib import Path

import pytest

from pulpbot.practice.table import BotError, ScriptError, open_table
from tests.practice.toy_bot import ShardedToyBot, ToyBot

EVERYONE = ["gm", "p1", "p2", "p3", "admin"]


def texts(seen):
    return [each.text for each in seen]


async def test_each_message_says_who_sees_it(toy):
    seen = await toy.play("# a comment\ndice 4\np1> /roll 6\n\np2> /whoami\ngm> /gm roll")
    assert [(each.line, each.via, each.seen_by, each.buttons) for each in seen] == [
        (3, "channel", EVERYONE, []),
        (5, "ephemeral", ["p2"], []),
        (6, "dm", ["gm"], ["Reveal"]),
    ]
    assert toy.requests[-1].method == "DELETE"


async def test_seats_and_places(toy):
    seen = await toy.play("admin> /whoami\np1 in #docks/boat> /whoami\n/whoami\ngm in dm>\n/whoami")
    guild, table, p1 = toy.guild_id, toy.channel_id("table"), toy.user_id("p1")
    assert texts(seen[:3]) == [
        f"{[guild, table, None, toy.user_id('admin')]} True",
        f"{[guild, toy.channel_id('#docks/boat'), toy.channel_id('docks'), p1]} False",
        f"{[guild, table, None, p1]} False",
    ]
    assert seen[3].text.startswith("[None,")
    assert seen[3].seen_by == ["gm"]


async def test_embeds_are_part_of_the_text(toy):
    assert texts(await toy.play("/rules TNT")) == ["See\n**TNT**\nOne\nTwo\n**Fuse**\n3s\n-# Page 9"]


@pytest.mark.parametrize("bot", [ToyBot, ShardedToyBot])
async def test_a_restart_keeps_buttons_and_database_and_every_bot_is_closed(bot):
    async with open_table(bot) as table:
        first = table.bot
        _, secret = await table.play("p1 in #docks> /roll 6\ndice 37\ngm> /gm roll")
        edit, post = await table.play("restart\ngm> click Reveal")
        assert (edit.id, edit.edited, edit.text, edit.buttons) == (secret.id, True, "Revealed", [])
        assert (post.edited, post.text, table.server.post(int(post.id)).place) == (False, "It was 37", "#docks")
    assert first is not table.bot
    assert (first.db, table.bot.db) == (None, None)


async def test_a_restart_works_in_a_table_that_a_fixture_opened(toy):
    assert texts(await toy.play("restart\ndice 3\n/roll 6")) == ["3"]


async def test_click_takes_an_exact_label_before_a_newer_prefix(toy):
    await toy.play("dice 1\n/gm roll 🎲 Reveal\ndice 2\n/gm roll Reveal all")
    assert texts(await toy.play("click REVEAL\nclick reveal")) == ["Revealed", "It was 1", "Revealed", "It was 2"]


async def test_click_takes_the_newest_and_press_any(toy):
    old, _, _ = await toy.play("dice 1\n/gm roll\ndice 2\n/gm roll\ndice 3\n/gm roll")
    assert texts(await toy.play("click Reveal"))[1] == "It was 3"
    assert texts(await toy.press("gm", old.id, "Reveal"))[1] == "It was 1"


async def test_nobody_clicks_what_they_cannot_see(toy):
    (secret,) = await toy.play("gm> /gm roll")
    with pytest.raises(ScriptError, match="no button") as fault:
        await toy.play("p1> click Rev")
    assert "Reveal" not in str(fault.value)
    with pytest.raises(ScriptError, match="sees no message"):
        await toy.press("p1", secret.id, "Reveal")


async def test_select(toy):
    (menu,) = await toy.play("p1 in #docks> /skills")
    assert menu.menus == [["Law", "Law, criminal", "Boxing"], ["Pilot ($50)", "Safes"]]
    seen = await toy.play("select law,criminal, Boxing\nselect Law, 1-2\nselect Pilot, safes")
    assert [(each.text, each.edited) for each in seen] == [("1-1 1-2", True), ("1-0 1-2", True), ("2-0 2-1", True)]
    for line in ("select Law, Safes", "select Boxing, Law, 1-1", "select", "p2> select Law"):
        with pytest.raises(ScriptError):
            await toy.play(line)


async def test_fill(toy):
    (form,) = await toy.play("p1 in dm> /note")
    assert (form.via, form.seen_by, form.text) == ("modal", ["p1"], "A note\nShort heading\nBody")
    for line in ("fill body:x", "fill heading:far too long a heading", "fill colour:red", "p2> fill heading:x"):
        with pytest.raises(ScriptError):
            await toy.play(line)
    assert texts(await toy.play("p1> fill short heading:Hi there text:a b")) == ["Hi there/a b"]
    with pytest.raises(ScriptError, match="no form open"):
        await toy.play("fill heading:x")
    assert texts(await toy.play("/note\nfill heading:x"))[1] == "x/nothing"


async def test_autocomplete(toy):
    seen = await toy.play("p1> complete /rules topic:t\ngm in dm> complete /rules\ncomplete /rules zz")
    assert [(each.via, each.seen_by, each.text) for each in seen] == [
        ("autocomplete", ["p1"], "TNT\nThrowing"),
        ("autocomplete", ["gm"], "TNT\nThrowing\nLuck"),
        ("autocomplete", ["gm"], ""),
    ]


async def test_files_go_in_and_come_out(toy, tmp_path):
    (tmp_path / "my case.txt").write_text("quiet")
    (seen,) = await toy.play(f"/shout file:{tmp_path}/my case.txt")
    assert [Path(path).read_text() for path in seen.files] == ["QUIET"]  # noqa: ASYNC240


async def test_closed_dms(toy):
    seen = await toy.play("dms gm closed\n/gm roll\nrestart\n/gm roll\ndms gm open\ndice 5\n/gm roll")
    assert texts(seen) == ["Refused 50007", "Refused 50007", "Secret 5"]


async def test_denied_posting(toy):
    toy.deny_posting("#table")
    assert texts(await toy.play("/tracker")) == ["Refused 50013"]
    toy.allow_posting("#table")
    sent, _, edit, _ = await toy.play("/tracker\n/tracker")
    assert (edit.id, edit.edited, edit.text) == (sent.id, True, "Round 2")


async def test_a_kept_database_meets_the_same_server_but_new_message_ids(tmp_path):
    async def run(script):
        async with open_table(ToyBot, db=tmp_path / "kept.db") as table:
            return await table.play(script)

    first = await run("/tracker\np1 in #bar> /whoami\np1 in #docks/boat> /whoami\np1 in #docks/boat> /roll 6")
    second = await run("dice 9\ngm> /gm roll\nclick Reveal\np1 in #docks/boat> /whoami\np1 in #bar> /whoami\n/tracker")
    third = await run("/whoami\n/whoami")
    assert texts(second[2:]) == ["It was 9", first[3].text, first[2].text, "Refused 10008"]
    ids = [{each.id for each in seen} for seen in (first, second, third)]
    assert len(set().union(*ids)) == sum(map(len, ids))


async def test_scripted_faces_wait_for_a_command_and_no_longer(toy):
    seen = await toy.play("dice 1, 2\ndice 3 99\ncomplete /rules\nrestart\n/roll 6 times:3\n/roll 6")
    assert seen[1].text == "1 2 3"
    assert 1 <= int(seen[2].text) <= 6


async def test_a_face_the_die_lacks_is_the_scripts_fault(toy):
    with pytest.raises(ScriptError, match=r"line 2: .*line 1.* d6 has no face 7"):
        await toy.play("dice 7\n/roll 6")
    assert texts(await toy.play("dice 6\n/roll 6")) == ["6"]


async def test_secret_rolls_do_not_shift_seeded_open_ones():
    async def last_roll(seed, script):
        async with open_table(ToyBot, seed=seed) as table:
            return (await table.play(f"{script}\n/roll 100 times:5"))[-1].text

    assert await last_roll(7, "") == await last_roll(7, "/gm roll") != await last_roll(8, "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/fail raise", r"(?s)toy_bot\.py.*ZeroDivisionError: raised"),
        ("/fail log", "KeyError: 'logged'"),
        ("/fail silence", "never acknowledged"),
        ("/fail think", "never sent"),
        ("complete /rules crash", "LookupError: no index"),
        ("complete /rules many", "26 choices"),
        ("complete /rules long", "100 characters"),
    ],
)
async def test_the_bots_faults_are_reported_once(toy, line, cause):
    with pytest.raises(BotError, match=cause) as fault:
        await toy.play(f"\n{line}")
    assert fault.value.line == 2
    assert texts(await toy.play("dice 2\n/roll 6")) == ["2"]
