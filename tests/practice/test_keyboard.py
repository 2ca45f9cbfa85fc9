from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from pulpbot.practice.completion import TableCompleter
from pulpbot.practice.keyboard import play_at_keyboard

OFFERS = {
    "p": ["p1> ", "p2> ", "p3> ", "private"],
    "gm in d": ["gm in dm> "],
    "/g": ["/gm roll"],
    "p1> /roll 6 ": ["p1> /roll 6 times:"],
    "/roll si": ["/roll sides:"],
    "/echo cover:": ["/echo cover:none", "/echo cover:25"],
    "/echo prone:t": ["/echo prone:true"],
    "/echo who:a": ["/echo who:admin"],
    "/rules topic:t": ["/rules topic:tnt", "/rules topic:throwing"],
    "/rules lu": ["/rules luck"],
    "/rules crash": [],
    "/nonsense x": [],
    "gm> click r": ["gm> click Reveal"],
    "p1> click r": [],
    "select Law, b": ["select Law, Boxing"],
}


async def test_completion(toy):
    async def completed(typed):
        offers = TableCompleter(toy).get_completions_async(Document(typed), CompleteEvent())
        return [typed[: len(typed) + offer.start_position] + offer.text async for offer in offers]

    await toy.play("/gm roll\n/skills")
    assert {typed: await completed(typed) for typed in OFFERS} == OFFERS
    assert len(await toy.play("/roll 6")) == 1


async def test_faults_print_and_play_goes_on(toy, capsys):
    seen = []
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("p2>\r/rol\r/fail raise\rhelp\r/whoami\rquit\r/roll 6\r")
        await play_at_keyboard(toy, seen.extend)
    assert [each.seen_by for each in seen] == [["p2"]]
    out = capsys.readouterr().out
    for expected in ("/gm claim", "Try /roll", "ZeroDivisionError", "change seats"):
        assert expected in out
