from discord import Interaction, app_commands
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.table.saving_rolls import DeleteMacro, ListMacros, SaveMacro
from pulpbot_cogs.options import Name
from pulpbot_cogs.table.anywhere import anywhere
from pulpbot_cogs.table.roll_options import MacroName, Notation, spelled_out


@anywhere
class Macros(GroupCog, name="macro", description="Your saved rolls, in every server"):
    @app_commands.command()
    async def save(self, interaction: Interaction, name: Name, dice: Notation) -> None:
        """Save a roll under a name that /roll and /odds will take.

        Args:
            name: Such as sword. A name you have used before is replaced
            dice: Such as 1d6+1 or d100<=agility
        """
        notation, _ = await spelled_out(interaction, dice)
        await play(interaction, SaveMacro(name=name, notation=notation))

    @app_commands.command(name="list")
    async def list_macros(self, interaction: Interaction) -> None:
        """See your saved rolls."""
        await play(interaction, ListMacros())

    @app_commands.command()
    async def delete(self, interaction: Interaction, name: MacroName) -> None:
        """Forget a saved roll.

        Args:
            name: The roll to forget
        """
        await play(interaction, DeleteMacro(name=name))
