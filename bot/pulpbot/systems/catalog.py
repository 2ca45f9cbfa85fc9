"""The systems that Pulpbot plays. Each package here lists its own in `system.py`."""

from importlib import import_module

from pulpbot import systems
from pulpbot.game.discovery import modules_of
from pulpbot.game.rulebook import System, topics_of

SYSTEMS: list[System] = [
    system
    for package in modules_of(systems, packages_only=True)
    for system in import_module(f"{package.__name__}.system").SYSTEMS
]

TOPICS = [topic for system in SYSTEMS for topic in topics_of(system)]

# Questions about the bot itself are answered in every game.
BOT = System(id="bot", name="Pulpbot", credit="", tables={})
BOT_TOPICS = topics_of(BOT)
