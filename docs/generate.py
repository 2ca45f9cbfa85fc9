"""Writes the two pages that are drawn from the bot itself: `make docs`."""

import asyncio
from pathlib import Path

from discord.app_commands import Command, Group

from pulpbot.cli import make_bot
from pulpbot.practice.table import open_table
from pulpbot.systems.catalog import SYSTEMS, TOPICS

DOCS = Path(__file__).parent


def _row(command):
    def option(each):
        choices = ": " + ", ".join(str(choice.value) for choice in each.choices) if each.choices else ""
        return f"`{each.display_name}{choices}`" if each.required else f"`[{each.display_name}{choices}]`"

    return f"| `/{command.qualified_name}` | {command.description} | {' '.join(map(option, command.parameters))} |"


def _table(commands):
    return ["| Command | What it does | Options |", "|---|---|---|", *map(_row, commands), ""]


def commands_page(tree):
    roots = sorted(tree.get_commands(), key=lambda root: root.name)
    page = [
        "# Commands",
        "",
        "Generated from the command tree by `make docs`. Options in brackets may be left out; `/help shoot` describes",
        "each option of a command.",
        "",
        *_table(root for root in roots if isinstance(root, Command)),
    ]
    for group in (root for root in roots if isinstance(root, Group)):
        page += [f"## /{group.name}", "", f"{group.description}.", "", *_table(group.commands)]
    return "\n".join(page)


def rulings_page():
    page = [
        "# Rulings",
        "",
        "Where a source is unclear, silent or at odds with itself, this is what Pulpbot does and why.",
        "`/game settings` switches three of these, and the GM can overrule any result. Generated from the `/rules`",
        "entries by `make docs`.",
        "",
    ]
    for system in SYSTEMS:
        entries = [topic.entry for topic in TOPICS if topic.system is system and topic.entry.rulings]
        page += [f"## {system.name}", "", f"{system.credit}.", "", "| Entry | Ruling |", "|---|---|"]
        page += [*(f"| {entry.title} | {' '.join(entry.rulings)} |" for entry in entries), ""]
    return "\n".join(page)


def pages(tree):
    return {DOCS / "commands.md": commands_page(tree), DOCS / "rulings.md": rulings_page()}


async def main():
    async with open_table(make_bot) as table:
        for path, text in pages(table.bot.tree).items():
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
