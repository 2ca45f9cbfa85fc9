import re
from pathlib import Path

from pulpbot.systems.catalog import TOPICS
from tests.play import SCRIPTS

COVERAGE = Path(__file__).parents[3] / "docs" / "crimefighters.md"


async def test_each_section_of_the_book_has_a_real_command_and_a_real_entry(game):
    table = COVERAGE.read_text(encoding="utf-8").split("## The book, section by section")[1]
    rows = [re.split(r" ?\| ?", line)[1:-1] for line in table.splitlines() if line.startswith("| ")][1:]
    commands = {f"`/{command.qualified_name}`" for command in game.table.bot.tree.walk_commands()}
    titles = {topic.entry.title for topic in TOPICS if topic.system.id == "crimefighters"}
    assert len(rows) > 70
    for section, command, title in rows:
        assert section
        assert command in commands
        assert title in titles


async def test_a_career(game):
    replies = await game.play((SCRIPTS / "a_career.txt").read_text())
    for event in [
        "**Down:** Thug",
        "Dan: **+20 XP** · 20 unspent\n-# mission and criminals 20",
        "in hospital for **6 days**",
        "leaves hospital. HP **19/19**",
        "Dan collects **$14** (70% of 20 XP)",
    ]:
        assert event in replies.public
