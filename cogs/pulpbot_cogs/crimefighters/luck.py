from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.systems.crimefighters.figures.basics import Luck
from pulpbot.systems.crimefighters.luck import RevealLuck, RollLuck, SetLuck, ShowLuck, StopLuck, TryLuck
from pulpbot_cogs.options import Several, Who


class Lucky(GroupCog, name="luck", description="Each adventure's secret luck"):
    @app_commands.command()
    async def roll(self, interaction: Interaction, who: Several | None = None) -> None:
        """GM: begin an adventure: roll its luck in secret, and renew Foresight's questions.

        Args:
            who: Anyone to track from now on; everyone already tracked if left out
        """
        await play(interaction, RollLuck(who=who))

    @app_commands.command()
    async def show(self, interaction: Interaction, who: Several | None = None) -> None:
        """GM: see this adventure's luck.

        Args:
            who: Everyone tracked if left out
        """
        await play(interaction, ShowLuck(who=who))

    @app_commands.command(name="set")
    async def set_luck(self, interaction: Interaction, who: Several, value: Luck) -> None:
        """GM: decide someone's luck in secret.

        Args:
            who: Whose luck
            value: Good is +10 to hit, bad is -10
        """
        await play(interaction, SetLuck(who=who, value=value))

    @app_commands.command()
    async def reveal(self, interaction: Interaction, who: Several | None = None) -> None:
        """GM: tell the table how the luck ran, and end it.

        Args:
            who: Everyone tracked if left out
        """
        await play(interaction, RevealLuck(who=who))

    @app_commands.command()
    async def stop(self, interaction: Interaction, who: Several) -> None:
        """GM: stop tracking someone's luck.

        Args:
            who: Whose luck
        """
        await play(interaction, StopLuck(who=who))

    @app_commands.command(name="try")
    async def try_luck(self, interaction: Interaction, idea: Range[str, 1, 500], who: Who | None = None) -> None:
        """Ask the GM for a long shot, when only luck could save you.

        Args:
            idea: How it might just work out
            who: Yours if left out
        """
        await play(interaction, TryLuck(idea=idea, who=who))
