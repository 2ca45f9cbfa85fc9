from discord import Attachment, Interaction, TextChannel, Thread, app_commands
from discord.app_commands import Choice
from discord.ext.commands import Cog, GroupCog

from pulpbot.chat.client import play
from pulpbot.chat.downloads import Parts, RefuseFile, may_import, play_stream
from pulpbot.referee.undo import Undo
from pulpbot.systems.catalog import SYSTEMS
from pulpbot.table.new_game import NewGame
from pulpbot.table.record.game_file import MOST_BYTES
from pulpbot.table.record.transfer import AskToDeleteGame, ExportGame, ImportGame
from pulpbot.words.refusal import Refusal
from pulpbot.world.settings import AUTO, ChangeSettings, Death, LuckFor, MindPowers

_SYSTEMS = [Choice(name=system.name, value=system.id) for system in SYSTEMS]


class Games(GroupCog, name="game", description="Start, set up, save, load or delete a game"):
    def __init__(self) -> None:
        self._parts = Parts()

    @app_commands.command()
    async def new(self, interaction: Interaction) -> None:
        """Give this channel a game of its own, apart from the server's."""
        await play(interaction, NewGame())

    @app_commands.command()
    @app_commands.choices(system=[*_SYSTEMS, Choice(name="Go by the sheets", value=AUTO)])
    async def settings(
        self,
        interaction: Interaction,
        death: Death | None = None,
        mind_powers: MindPowers | None = None,
        luck: LuckFor | None = None,
        table: TextChannel | Thread | None = None,
        follow_players: bool | None = None,
        system: str | None = None,
    ) -> None:
        """GM: see or change the house rules and the table.

        Args:
            death: Only lethal wounds kill, or any wounds that take you below zero
            mind_powers: Whether the victim's Willpower counts against ESP and Hypnotism
            luck: Track luck for holders of the Luck power, or for every hero
            table: Always post the GM's public results in this channel
            follow_players: Let the table move to wherever the players last acted
            system: Whose entries /rules puts first
        """
        table_id = table.id if table else None
        action = ChangeSettings(
            death=death,
            mind_powers=mind_powers,
            luck=luck,
            table=table_id,
            follow_players=follow_players,
            system=system,
        )
        await play(interaction, action)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: save the whole game, secrets and all, as a file."""
        await play(interaction, ExportGame())

    @app_commands.command(name="import")
    async def import_game(
        self,
        interaction: Interaction,
        file: Attachment,
        part2: Attachment | None = None,
        part3: Attachment | None = None,
        part4: Attachment | None = None,
    ) -> None:
        """GM: load a saved game in place of this one. It asks before erasing anything.

        Args:
            file: From /game export: the .json, the .zip, or the first part
            part2: If the export came in parts
            part3: If the export came in parts
            part4: If it has more than four, run this again with the rest
        """
        if not await may_import(interaction):
            return
        try:
            parts = self._parts.gather(interaction.user.id, [part for part in (file, part2, part3, part4) if part])
        except Refusal as refusal:
            await play(interaction, RefuseFile(reason=str(refusal)))
        else:
            await play_stream(interaction, parts, MOST_BYTES, lambda joined: ImportGame(file=joined))

    @app_commands.command()
    async def delete(self, interaction: Interaction) -> None:
        """GM: erase this game for good. It asks first."""
        await play(interaction, AskToDeleteGame())


class Undoing(Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last change. A player can take back only their own."""
        await play(interaction, Undo())
