from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Transform
from discord.ext.commands import Cog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.core.turn import Asker
from pulpbot.systems.catalog import system_of
from pulpbot.table.rules.lookup import LookUpRule
from pulpbot.table.rules.search import Rulebook
from pulpbot_cogs.table.anywhere import anywhere


def suggest_topics(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return Rulebook(system_of(asker.game)).suggest(typed)


Topic = Transform[str, Suggest(suggest_topics)]


class Rules(Cog):
    @app_commands.command()
    @anywhere
    async def rules(self, interaction: Interaction, topic: Topic) -> None:
        """Look up a rule, by name or by question.

        Args:
            topic: Such as TNT, hit location, or how long to draw a gun
        """
        await play(interaction, LookUpRule(topic=topic))
