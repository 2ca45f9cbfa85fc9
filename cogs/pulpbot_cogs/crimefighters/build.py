from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.systems.crimefighters.checks.building import AbandonProject, BuildChemical, BuildDevice, BuildElectrical
from pulpbot_cogs.options import Name, Who


class Building(GroupCog, name="build", description="Make chemicals, electrical gear and special devices"):
    @app_commands.command()
    async def chemical(
        self,
        interaction: Interaction,
        name: Name,
        level: Range[int, 1, 100],
        time: Name | None = None,
        who: Who | None = None,
    ) -> None:
        """Make a chemical, at $100 and a day for each level.

        Args:
            name: What it is
            level: The GM's choice: sleeping gas is 1, nitroglycerine 3
            time: Another length of time, as in 6 hours; only the GM can shorten it
            who: The chemist; yours if left out
        """
        await play(interaction, BuildChemical(name=name, level=level, time=time, who=who))

    @app_commands.command()
    async def electrical(
        self,
        interaction: Interaction,
        name: Name,
        cost: Range[int, 1, 1_000_000],
        time: Name | None = None,
        who: Who | None = None,
    ) -> None:
        """Build or repair electrical gear, at a day for each $500.

        Args:
            name: What it is
            cost: The GM's price in dollars, from 100 to 10,000
            time: Another length of time, as in 2 weeks; only the GM can shorten it
            who: The builder; yours if left out
        """
        await play(interaction, BuildElectrical(name=name, cost=cost, time=time, who=who))

    @app_commands.command()
    async def device(
        self,
        interaction: Interaction,
        name: Name,
        cost: Range[int, 0, 1_000_000],
        time: Name,
        chance: Range[int, 0, 100],
        who: Who,
    ) -> None:
        """GM: start work on a special device. Its chance is rolled when the time is up.

        Args:
            name: What it is
            cost: In dollars, paid now
            time: As in 3 weeks
            chance: That it works; the players are not told
            who: Who pays for it
        """
        await play(interaction, BuildDevice(name=name, cost=cost, time=time, chance=chance, who=who))

    @app_commands.command()
    async def abandon(self, interaction: Interaction, name: Name, who: Who | None = None) -> None:
        """Give up on something unfinished. The money stays spent.

        Args:
            name: What it was
            who: The builder; yours if left out
        """
        await play(interaction, AbandonProject(name=name, who=who))
