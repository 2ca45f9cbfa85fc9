"""Whether the commands that Discord offers are this release's."""

import asyncio
from collections.abc import Mapping
from typing import Any

from discord import app_commands

from pulpbot.chat.client import Pulpbot
from pulpbot.dice.source import DiceCup
from pulpbot.hosting.application import SECONDS_TO_ANSWER, logged_in, plain_client
from pulpbot.hosting.settings import HostError, HostSettings
from pulpbot_cogs import COGS

_MOST_NAMED = 5


async def check_commands(settings: HostSettings) -> str:
    async with logged_in(plain_client(), settings) as client:
        fetched = await asyncio.wait_for(app_commands.CommandTree(client).fetch_commands(), SECONDS_TO_ANSWER)
    if not fetched and not settings.database.exists():
        return "No commands are registered yet. `pulpbot run` will do that."
    async with Pulpbot(settings.database, DiceCup(), COGS) as bot:
        await bot.add_commands()
        ours = {command.name: _outline(command.to_dict(bot.tree)) for command in bot.tree.get_commands()}
    theirs = {command.name: _outline(command.to_dict()) for command in fetched}
    if differing := [f"/{name}" for name in sorted(ours | theirs) if ours.get(name) != theirs.get(name)]:
        more = f" and {len(differing) - _MOST_NAMED} more" * (len(differing) > _MOST_NAMED)
        raise HostError(
            f"Discord's commands are not this release's ({', '.join(differing[:_MOST_NAMED])}{more}): "
            "start `pulpbot run`, which registers them or says why it cannot."
        )
    return f"Discord has all {len(ours)} commands."


def _outline(node: Mapping[str, Any]) -> object:
    """What a user sees of a command or option. Discord adds fields of its own, and drops those at their defaults."""
    choices = [(choice["name"], choice["value"]) for choice in node.get("choices", [])]
    options = [_outline(option) for option in node.get("options", [])]
    flags = [bool(node.get(flag)) for flag in ("required", "autocomplete")]
    return node["name"], node["type"], node["description"], flags, choices, options
