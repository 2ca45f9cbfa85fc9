from discord import Interaction, TextChannel, Thread, app_commands
from discord.ext.commands import Cog, GroupCog

from pulpbot.chat.client import play
from pulpbot.game.settings import ChangeSettings, Death, LuckFor, MindPowers
from pulpbot.referee.new_game import NewGame
from pulpbot.referee.undo import Undo


class Games(GroupCog, name="game", description="Start a game in a channel, or change its settings"):
    @app_commands.command()
    async def new(self, interaction: Interaction) -> None:
        """Give this channel a game of its own, apart from the server's."""
        await play(interaction, NewGame())

    @app_commands.command()
    async def settings(
        self,
        interaction: Interaction,
        death: Death | None = None,
        mind_powers: MindPowers | None = None,
        luck: LuckFor | None = None,
        table: TextChannel | Thread | None = None,
        follow_players: bool | None = None,
    ) -> None:
        """GM: see or change the house rules and the table.

        Args:
            death: Only lethal wounds kill, or any wounds that take you below zero
            mind_powers: Whether the victim's Willpower counts against ESP and Hypnotism
            luck: Track luck for holders of the Luck power, or for every hero
            table: Always post the GM's public results in this channel
            follow_players: Let the table move to wherever the players last acted
        """
        table_id = table.id if table else None
        action = ChangeSettings(
            death=death, mind_powers=mind_powers, luck=luck, table=table_id, follow_players=follow_players
        )
        await play(interaction, action)


class Undoing(Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """GM: take back the last change. With no GM, take back your own."""
        await play(interaction, Undo())
