"""The slash commands, one file to a group. Each reads its options and hands one action to the referee."""

import sys

from discord.ext.commands import Cog

from pulpbot.game.discovery import modules_of

COGS: list[type[Cog]] = [
    member
    for module in modules_of(sys.modules[__name__])
    for member in vars(module).values()
    if isinstance(member, type) and issubclass(member, Cog) and member.__module__ == module.__name__
]
