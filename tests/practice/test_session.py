import io
import json
import logging

import pytest

from pulpbot.practice.markdown import render_markdown
from pulpbot.practice.session import play
from tests.practice.toy_bot import ToyBot


@pytest.fixture
def run(tmp_path, capsys):
    def run(script, *, as_json=True, db=None, bot=ToyBot):
        path = tmp_path / "play.txt"
        path.write_bytes(script if isinstance(script, bytes) else script.encode())
        return play(bot, script=path, as_json=as_json, db=db, seed=1), *capsys.readouterr()

    return run


def test_json_has_exactly_the_promised_fields(run):
    status, out, err = run("\ufeff# saved in Notepad\r\ndice 37\r\ngm> /gm roll\r\n")
    line = json.loads(out)
    assert (status, err) == (0, "")
    assert line.pop("id").isdigit()
    assert line == {
        "line": 3,
        "edited": False,
        "via": "dm",
        "seen_by": ["gm"],
        "text": "Secret 37",
        "buttons": ["Reveal"],
        "menus": [],
        "files": [],
    }


def test_a_seed_repeats_a_run_exactly(run):
    script = "/roll 100 times:9\np1 in #docks> /gm roll"
    assert run(script) == run(script)


def test_a_script_fault_stops_with_2_after_the_lines_before_it(run):
    status, out, err = run("/roll 6\n/roll 600\n/roll 6")
    assert (status, len(out.splitlines())) == (2, 1)
    assert err == 'Stopped at line 2: `sides` must be at most 100, not "600".\n'


def test_a_bot_error_stops_with_1_and_still_shows_its_reply(run):
    status, out, err = run("/fail log\n/roll 6")
    assert (status, json.loads(out)["text"]) == (1, "Sorry")
    assert "line 1" in err
    assert "KeyError" in err


def test_an_error_while_starting_is_a_bot_error(run):
    class Limping(ToyBot):
        async def setup_hook(self):
            await super().setup_hook()
            logging.getLogger("pulpbot").error("No rules")

    status, _, err = run("", bot=Limping)
    assert status == 1
    assert "No rules" in err


def test_unreadable_files_get_one_sentence(run, tmp_path, capsys):
    junk = tmp_path / "junk.db"
    junk.write_text("not a database " * 20)
    results = [run("/roll 6".encode("utf-16")), run("/roll 6", db=junk)]
    for path in (tmp_path / "missing.txt", tmp_path):
        results.append((play(ToyBot, script=path, as_json=True, db=None, seed=None), *capsys.readouterr()))
    for status, out, err in results:
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert err.startswith("Cannot")


def test_a_file_is_found_beside_the_script(run, tmp_path):
    (tmp_path / "case.txt").write_text("x")
    assert json.loads(run("/shout case.txt")[1])["files"][0].endswith("case.txt")


def test_piped_lines(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbfdice 4\r\np1> /roll 6")))
    assert play(ToyBot, script=None, as_json=True, db=None, seed=None) == 0
    line = json.loads(capsys.readouterr().out)
    assert (line["line"], line["text"]) == (2, "4")


def test_the_view_for_people(run):
    status, out, _ = run("p1 in #docks> /echo **a** [red]b[/] <i> :dog: who:p2 where:#bar\n/gm roll", as_json=False)
    assert status == 0
    assert out.splitlines()[:6] == [
        "p1 in #docks> /echo **a** [red]b[/] <i> :dog: who:p2 where:#bar",
        "  ● Everyone in #docks",
        "    a [red]b[/] <i> :dog:|@p2|#bar",
        "",
        "/gm roll",
        "  ● DM to p1",
    ]


def test_markdown_keeps_lines_and_dims_subtext():
    text = render_markdown("## Hit\n2 * 3 = **6** \\*\n\n- one\n-# small\n```\n a  *b*\n```\x1b")
    assert text.plain == "Hit\n2 * 3 = 6 *\n\n• one\nsmall\n a  *b*"
    styles = {text.plain[span.start : span.end]: span.style for span in text.spans}
    assert (styles["6"], styles["small"]) == ("bold", "dim")
