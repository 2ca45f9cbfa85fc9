"""`pulpbot play --web` as its own process, driven by a real browser."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from pulpbot.cli import main

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
FIGHT = Path(__file__).parents[2] / "docs" / "fight.txt"
PHONE = {"width": 390, "height": 844}
# Generous, because a busy machine is not a fault in the page.
PATIENCE_MS = 30_000

needs_browser = pytest.mark.skipif(not BROWSER, reason="no Chromium on PATH")


@contextmanager
def web_table(*options):
    command = [Path(sys.executable).with_name("pulpbot"), "play", "--web", *options]
    # A shell makes its background jobs ignore Ctrl-C, and their children inherit that.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", preexec_fn=heed_ctrl_c
    ) as table:
        try:
            yield table, table.stderr.readline().split()[-1]
        finally:
            table.kill()


@contextmanager
def phone(url):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # Playwright leaves the sandbox off unless asked, and Chromium cannot have one as root.
        browser = playwright.chromium.launch(executable_path=BROWSER, chromium_sandbox=os.geteuid() != 0)
        page = browser.new_page(viewport=PHONE, device_scale_factor=2)
        page.set_default_timeout(PATIENCE_MS)
        page.goto(url)
        yield page


def settle(page):
    page.wait_for_function("() => window.simcordPreview?.ready")


def sit(page, seat):
    settle(page)
    page.locator("#viewer-picker").select_option(label=seat)
    settle(page)


def run(page, command, first_option=""):
    settle(page)
    page.locator("#channel-composer-input").fill(command)
    page.locator(".command-entry").filter(has_text=command).first.click()
    page.keyboard.type(first_option)
    page.locator("#send-message").click()


def messages(page):
    return page.locator("#channel-message-list")


@needs_browser
def test_a_secret_roll_reaches_the_gm_on_the_page_and_in_the_terminal_and_no_player():
    with web_table() as (table, url), phone(url) as page:
        assert re.match(r"http://127\.0\.0\.1:\d+/#", url)
        run(page, "/gm claim")
        expect(messages(page)).to_contain_text("@gm")
        run(page, "/gm roll", "d1+7340")
        expect(messages(page)).to_contain_text("7341")
        run(page, "/gm inbox")
        expect(messages(page)).to_contain_text(re.compile("GM inbox.*7341", re.DOTALL))

        sit(page, "p1")
        run(page, "/roll", "d1+554")
        expect(messages(page)).to_contain_text("555")
        expect(messages(page)).not_to_contain_text("7341")

        sit(page, "gm")
        page.get_by_role("button", name="Reveal #1").click()
        sit(page, "p1")
        expect(messages(page)).to_contain_text("7341")

        table.send_signal(signal.SIGINT)
        terminal, errors = table.communicate(timeout=60)
    assert re.search(r"DM to gm\n[^●]*7341", terminal)
    assert "555" not in terminal
    assert "Traceback" not in errors


@needs_browser
def test_play_goes_on_from_where_a_script_ends():
    with web_table("--seed", "1", "--script", FIGHT) as (table, url), phone(url) as page:
        sit(page, "p1")
        expect(messages(page)).to_contain_text("Thug 2")
        expect(messages(page)).to_contain_text("Skill points")
        expect(messages(page)).not_to_contain_text("-#")
        run(page, "/fight status")
        expect(messages(page).locator("article").last).to_contain_text("Fight tracker")

        settle(page)
        page.get_by_text("More", exact=True).click()
        page.get_by_role("button", name="End preview session").click()
        assert table.wait(60) == 0


def test_without_the_extra_one_sentence_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "linkify_it", None)
    assert main(["play", "--web"]) == 2
    [sentence] = capsys.readouterr().err.splitlines()
    assert "pip install '.[web]'" in sentence


def test_a_faulty_script_stops_before_the_page_opens(tmp_path, capsys):
    (tmp_path / "typo.txt").write_text("/rol d6")
    assert main(["play", "--web", "--script", str(tmp_path / "typo.txt")]) == 2
    assert "http" not in capsys.readouterr().err
