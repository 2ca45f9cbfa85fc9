from collections.abc import Iterator
from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Choice, Command, Group
from discord.ext.commands import Cog

from pulpbot.chat.autocomplete import MOST_CHOICES
from pulpbot.chat.client import bot_of, play
from pulpbot.chat.commands import options_of
from pulpbot.table.help import CommandHelp, ShowHelp, command_names
from pulpbot_cogs.table.anywhere import anywhere


def _manual(interaction: Interaction) -> Iterator[CommandHelp]:
    for command in bot_of(interaction).tree.walk_commands():
        if isinstance(command, Group):
            parts = [
                (f"/{part.qualified_name}", part.description)
                for part in command.walk_commands()
                if isinstance(part, Command)
            ]
        else:
            parts = [
                (each.display_name if each.required else f"[{each.display_name}]", _describe(each))
                for each in command.parameters
            ]
        yield CommandHelp(name=command.qualified_name, description=command.description, parts=tuple(parts))


def _describe(option: app_commands.Parameter) -> str:
    choices = ", ".join(str(choice.value) for choice in option.choices)
    return f"{option.description} ({choices})" if choices else option.description


class Help(Cog):
    @app_commands.command(description="How to start, or what one command does.")
    @anywhere
    @options_of(ShowHelp)
    async def help(self, interaction: Interaction, /, **typed: Any) -> None:
        await play(interaction, ShowHelp(manual=tuple(_manual(interaction)) if typed["command"] else (), **typed))

    @help.autocomplete("command")
    async def _commands(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        found = command_names(list(_manual(interaction))).nearest(typed)
        return [Choice(name=command.name, value=command.name) for command in found[:MOST_CHOICES]]
