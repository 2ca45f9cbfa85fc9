"""The slash commands, one file to a group. Each reads its options and hands one action to the referee."""

from importlib import import_module
from pkgutil import walk_packages

from discord.ext.commands import Cog

_MODULES = [import_module(found.name) for found in walk_packages(__path__, f"{__name__}.")]

# A cog that another extends is only part of that one.
COGS: list[type[Cog]] = [
    member
    for module in _MODULES
    for member in vars(module).values()
    if isinstance(member, type) and issubclass(member, Cog) and member.__module__ == module.__name__
    if not member.__subclasses__()
]
