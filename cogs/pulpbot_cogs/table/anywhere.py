"""Marks the commands that a user can take with them. The rest need a server that has added the bot."""

from typing import TypeVar

from discord import app_commands

T = TypeVar("T")


def anywhere(command: T) -> T:
    """For a top-level command or a group's cog. Discord ignores it on a subcommand."""
    installable = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(installable)
