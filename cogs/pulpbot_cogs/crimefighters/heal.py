from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.systems.crimefighters.figures.body import RECOVERY
from pulpbot.systems.crimefighters.hazards.drugs import GiveStimulant
from pulpbot.systems.crimefighters.hazards.treatment import Admit, Discharge, SeeDoctor, Treat
from pulpbot_cogs.options import Anyone, Several, Who, usual_options

Dollars = Range[int, 0, 10_000]


@usual_options(target="The patient; the medic if left out", who="The patients")
class Heal(GroupCog, name="heal", description="First aid, doctors and hospitals"):
    @app_commands.command()
    async def treat(self, interaction: Interaction, target: Anyone | None = None, who: Who | None = None) -> None:
        """Use the Medical skill to stop bleeding and end incapacitation.

        Args:
            who: The medic; yours if left out
        """
        await play(interaction, Treat(target=target, who=who))

    @app_commands.command()
    async def stimulant(self, interaction: Interaction, target: Anyone | None = None, who: Who | None = None) -> None:
        """Use the Medical skill to wake someone with a stimulant, or take one.

        Args:
            who: The medic; yours if left out
        """
        await play(interaction, GiveStimulant(target=target, who=who))

    @app_commands.command()
    async def doctor(self, interaction: Interaction, who: Several, fee: Dollars = RECOVERY.doctor_fee.usual) -> None:
        """GM: have a doctor stop bleeding and end incapacitation.

        Args:
            fee: Dollars each, $5 to $50 by the book; $5 if left out
        """
        await play(interaction, SeeDoctor(who=who, fee=fee))

    @app_commands.command()
    async def hospital(
        self,
        interaction: Interaction,
        who: Several,
        days: Range[int, 1, 365] | None = None,
        rate: Dollars = RECOVERY.hospital_day.usual,
    ) -> None:
        """GM: admit someone, to be treated and rest whatever the others do.

        Args:
            days: Until healed if left out
            rate: Dollars a day, $20 to $50 by the book; $20 if left out, 0 for bed rest at home
        """
        await play(interaction, Admit(who=who, days=days, rate=rate))

    @app_commands.command()
    async def discharge(self, interaction: Interaction, who: Several) -> None:
        """GM: end a hospital stay early, with no refund."""
        await play(interaction, Discharge(who=who))
