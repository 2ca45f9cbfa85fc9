from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Transform
from discord.ext.commands import Cog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.game.turn import Asker
from pulpbot.systems.lookup import TOPIC_NAMES, LookUpRule


def _topics(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [topic.entry.title for topic in TOPIC_NAMES.nearest(typed)]


Topic = Transform[str, Suggest(_topics)]


class Rules(Cog):
    @app_commands.command()
    async def rules(self, interaction: Interaction, topic: Topic) -> None:
        """Look up a rule.

        Args:
            topic: Such as shooting, TNT or hit location
        """
        await play(interaction, LookUpRule(topic=topic))
