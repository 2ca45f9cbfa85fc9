from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.table.record.reading import ExportLog, Format, ShowRecent
from pulpbot.world.chronicle import AddNote, StartNight, StartScene

Title = Range[str, 1, 100]
Night = Range[int, 1, 9999]


class Log(GroupCog, name="log", description="The record of the game: nights, scenes, notes and exports"):
    @app_commands.command()
    async def night(self, interaction: Interaction, title: Title = "", number: Night | None = None) -> None:
        """GM: start a new game night in the log.

        Args:
            title: Shown to the players
            number: For a campaign already under way; the next if left out
        """
        await play(interaction, StartNight(title=title, number=number))

    @app_commands.command()
    async def scene(self, interaction: Interaction, title: Title = "") -> None:
        """GM: start a new scene in the log.

        Args:
            title: Shown to the players, such as The docks at midnight
        """
        await play(interaction, StartScene(title=title))

    @app_commands.command()
    async def note(self, interaction: Interaction, text: Range[str, 1, 4000], secret: bool = False) -> None:
        """Write what happened into the log, for the table to see.

        Args:
            text: A line or a paragraph of the story
            secret: GM: keep this note from the players
        """
        await play(interaction, AddNote(text=text, secret=secret))

    @app_commands.command()
    async def recent(self, interaction: Interaction, count: Range[int, 1, 20] = 5) -> None:
        """See the last few things that happened.

        Args:
            count: How many; 5 if left out
        """
        await play(interaction, ShowRecent(count=count))

    @app_commands.command()
    async def export(
        self,
        interaction: Interaction,
        format: Format = "markdown",
        secrets: bool = False,
        night: Night | None = None,
        title: Title = "",
    ) -> None:
        """Get the log as a file, in private.

        Args:
            format: Markdown for a forum, or one web page
            secrets: GM: include everything that the players did not see
            night: Just this game night
            title: For the top of the page
        """
        await play(interaction, ExportLog(format=format, secrets=secrets, night=night, title=title))
