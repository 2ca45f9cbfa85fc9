from typing import Any

from discord import Interaction, app_commands
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.chat.commands import command, options_of
from pulpbot.table.saved_rolls import DeleteMacro, ListMacros, SaveMacro
from pulpbot_cogs.table.anywhere import anywhere
from pulpbot_cogs.table.roll_options import MacroName, Notation, spelled_out


@anywhere
class Macros(GroupCog, name="macro", description="Your saved rolls, in every server"):
    list_ = command(ListMacros, "See your saved rolls.")

    @app_commands.command(description="Save a roll under a name that /roll and /odds will take.")
    @app_commands.describe(dice="Such as 1d6+1 or d100<=agility")
    @options_of(SaveMacro, "name dice")
    async def save(self, interaction: Interaction, /, dice: Notation, **typed: Any) -> None:
        notation, _ = await spelled_out(interaction, dice)
        await play(interaction, SaveMacro(notation=notation, **typed))

    @app_commands.command(description="Forget a saved roll.")
    @app_commands.describe(name="The roll to forget")
    async def delete(self, interaction: Interaction, name: MacroName) -> None:
        await play(interaction, DeleteMacro(name=name))
