from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from pulpbot.systems.crimefighters.figures.basics import Crowd, Terrain
from pulpbot.systems.crimefighters.society.encounters import Encounter
from pulpbot.systems.crimefighters.society.reactions import React, UsePresence
from pulpbot_cogs.options import Anyone, Modifier, Score, Who, play_as_typed


class Encounters(Cog):
    @app_commands.command()
    async def react(
        self,
        interaction: Interaction,
        who: Who | None = None,
        threatened: bool = False,
        criminal: bool = False,
        danger: bool = False,
        modifier: Modifier = 0,
        presence: Score | None = None,
        stranger: Anyone | None = None,
    ) -> None:
        """Roll how a stranger reacts. The GM sees it first.

        Args:
            who: The hero they are reacting to; if left out, yours, or for the GM every hero
            threatened: The stranger is being threatened
            criminal: The stranger is a criminal
            danger: The situation is dangerous
            modifier: Anything else that shifts the roll
            presence: The hero's Presence, if there is no sheet
            stranger: Who is reacting: an NPC, or anyone in your own words
        """
        await play_as_typed(interaction, React)

    @app_commands.command()
    async def presence(
        self,
        interaction: Interaction,
        target: Anyone | None = None,
        willpower: Score | None = None,
        threatened: bool = False,
        criminal: bool = False,
        danger: bool = False,
        modifier: Modifier = 0,
        who: Who | None = None,
    ) -> None:
        """Spend 20 Willpower to make someone obey one command.

        Args:
            target: Who is to obey
            willpower: Their Willpower, if they have no sheet; 50 if left out
            threatened: They are being threatened
            criminal: They are a criminal
            danger: The situation is dangerous
            modifier: Anything else that shifts the chance
            who: The hero; yours if left out
        """
        await play_as_typed(interaction, UsePresence)

    @app_commands.command()
    async def encounter(
        self,
        interaction: Interaction,
        crowd: Crowd | None = None,
        terrain: Terrain = "city",
        binoculars: Range[int, 1, 50] = 1,
        modifier: Range[int, -1, 19] = 0,
        heroes_surprised: Range[int, 0, 6] = 1,
        others_surprised: Range[int, 0, 6] = 1,
    ) -> None:
        """Roll for an encounter, its distance and surprise. The GM sees it first.

        Args:
            crowd: How busy the place is; leave it out if the encounter is certain
            terrain: Decides the distance; city if left out
            binoculars: Their power, if the heroes are scanning
            modifier: Added to the 1 of the 1-in-6, 1-in-10 or 1-in-20 chance
            heroes_surprised: Their chance in 6; 1 if left out
            others_surprised: Their chance in 6; 1 if left out
        """
        await play_as_typed(interaction, Encounter)
