import io
import json

import pytest

from pulpbot.cli import main
from pulpbot.hosting.settings import HostSettings


@pytest.fixture(autouse=True)
def fresh_host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "PULPBOT_DB"):
        monkeypatch.delenv(name, raising=False)


def test_run_with_no_token_says_so_in_one_line(capsys):
    assert main(["run"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "DISCORD_TOKEN" in line


def test_with_no_token_and_no_command_the_practice_table_opens(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"dice 4\np1> /roll d6\n")))
    assert main([]) == 0
    printed = capsys.readouterr()
    assert "practice table" in printed.err
    assert "d6 (4)" in printed.out


def test_a_script_plays_to_json_and_its_game_is_kept(tmp_path, capsys):
    for line in ("p1> /character roll name:Dan", "p1> /character list"):
        (tmp_path / "script.txt").write_text(line)
        assert main(["play", "--script", "script.txt", "--json", "--db", "kept.db"]) == 0
    last = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (last["via"], last["seen_by"]) == ("ephemeral", ["p1"])
    assert "**Dan**" in last["text"]


@pytest.mark.parametrize(
    "text", ["DISCORD_TOKEN=a.b\n", "\ufeffDISCORD_TOKEN = 'a.b' \r\nOTHER=1\r\n", "export discord_token=a.b # mine"]
)
def test_the_token_is_read_from_an_untidy_env_file_and_never_printed(tmp_path, text):
    (tmp_path / ".env").write_bytes(text.encode())
    assert HostSettings().token == "a.b"
    assert "a.b" not in repr(HostSettings())


def test_an_env_file_in_another_encoding_is_named(tmp_path, capsys):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=", encoding="utf-16")
    assert main(["run"]) == 1
    assert "UTF-8" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DISCORD_API_URL", "localhost"),
        ("DISCORD_GATEWAY_URL", "http://localhost"),
        ("PULPBOT_SHARD_COUNT", "0"),
        ("PULPBOT_SHARD_IDS", "all"),
    ],
)
def test_a_bad_setting_is_named_with_an_example(monkeypatch, capsys, name, value):
    monkeypatch.setenv(name, value)
    assert main(["run"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert f"should look like {name}=" in line


@pytest.mark.parametrize("typed", ["0-2,5", " 5, 0 - 2 ", "0 1 2 5,", "2-0,1,5"])
def test_shard_ids_are_read_as_people_type_them(typed):
    assert HostSettings(pulpbot_shard_count=6, pulpbot_shard_ids=typed).shard_ids == [0, 1, 2, 5]


@pytest.mark.parametrize("count", ["", "2"])
def test_a_shard_past_the_count_is_named(monkeypatch, capsys, count):
    monkeypatch.setenv("PULPBOT_SHARD_COUNT", count)
    monkeypatch.setenv("PULPBOT_SHARD_IDS", "1-2")
    assert main(["run"]) == 1
    assert "set PULPBOT_SHARD_COUNT to 3 or more" in capsys.readouterr().err
