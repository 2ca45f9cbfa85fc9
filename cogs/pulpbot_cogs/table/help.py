from collections.abc import Iterator

from discord import Interaction, app_commands
from discord.app_commands import Choice, Command, Group, Range
from discord.ext.commands import Cog

from pulpbot.chat.autocomplete import MOST_CHOICES
from pulpbot.chat.client import bot_of, play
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
    @app_commands.command()
    @anywhere
    async def help(self, interaction: Interaction, command: Range[str, 1, 100] | None = None) -> None:
        """How to start, or what one command does.

        Args:
            command: Such as shoot or gm roll
        """
        await play(interaction, ShowHelp(command=command, manual=tuple(_manual(interaction)) if command else ()))

    @help.autocomplete("command")
    async def _commands(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        found = command_names(list(_manual(interaction))).nearest(typed)
        return [Choice(name=command.name, value=command.name) for command in found[:MOST_CHOICES]]
