import pytest

from pulpbot.practice.table import ScriptError

READINGS = {
    "/echo Colt .45 cover:25 prone:true": "Colt .45|25|True",
    "\ufeff P1 IN #Table >\t/ECHO  Cover: NONE\tPRONE : False  \r\n": "none|False",
    "p1>/echo modifier:+10 speed:−.5": "10|-0.5",
    '/echo text:"take cover: now or:else" prone:no': "take cover: now or:else|False",
    "/echo “take cover:25”": "take cover:25",
    r'/echo "a \"b\""': 'a "b"',
    '/echo "Ace" Malone': '"Ace" Malone',
    "/echo 6'2\" tall cover:25": "6'2\" tall|25",
    "/echo he says: at 10:30 see https://example.com #1": "he says: at 10:30 see https://example.com #1",
    "/echo a > b": "a > b",
}

FAULTS = {
    "/rol 6": "Try /roll",
    "/": "no command",
    "/gm": "After /gm comes: roll",
    "/gm rol": "After /gm comes: roll",
    "/roll": "needs `sides`",
    "/roll sides:": "no value",
    "/roll 101": "at most 100",
    "/roll 1": "at least 2",
    "/roll 2.5": "whole number",
    "/roll 6 sides:6": "twice",
    "/echo modifier:" + "9" * 5000: "at most",
    "/echo speed:nan": "takes a number",
    "/echo x bogus:1": 'no option "bogus"',
    "/echo x covr: 25": "Try `cover:`",
    "/echo cover:30": "one of none, 25",
    "/echo prone:maybe": "true or false",
    "/echo who:p9": "no seat",
    "/echo where:docks": "not a channel",
    "/echo " + "x" * 61: "1 to 60 characters",
    "/echo " + "x" * 30_000: "at most 20,000",
    '/echo "open': "never closed",
    "/whoami now": "no options",
    "/shout no-such-file": "Cannot read the file",
    "complete /roll 6": "no autocomplete",
    "complete /whoami": "no autocomplete",
    "p9> /roll 6": "no seat",
    "p1 in docks> /roll 6": "not a channel",
    "p1> hello": "Cannot read",
    "dice": "whole numbers",
    "dice six": "whole numbers",
    "dms gm": "dms gm closed",
    "restart now": "by itself",
    "click": "Name the button",
}


async def test_lines_as_people_type_them(toy):
    assert {line: (await toy.play(line))[0].text for line in READINGS} == READINGS


async def test_seats_and_channels_as_values(toy):
    (seen,) = await toy.play("/echo who:@P2 where:#docks")
    assert seen.text == f"<@{toy.user_id('p2')}>|<#{toy.channel_id('docks')}>"


async def test_what_discord_would_not_send_never_reaches_the_bot(toy):
    before = len(toy.requests)
    for line, cause in FAULTS.items():
        with pytest.raises(ScriptError, match=cause) as fault:
            await toy.play(f"# first\r\n{line}")
        assert fault.value.line == 2
    assert len(toy.requests) == before
