from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.figures.basics import CHARACTERS
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.society.contact_calls import (
    AddContact,
    AskContact,
    ImproveContact,
    ListContacts,
    RemoveContact,
    contact_names,
)
from pulpbot.words.names import plain_names
from pulpbot.world.sheets import acting_sheet
from pulpbot_cogs.options import Modifier, Who, usual_options


def _known(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    character = acting_sheet(asker, Character, options.get("who"))
    return [contact.career for contact in contact_names(character).nearest(typed)]


def _careers(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return plain_names(career.name for career in CHARACTERS.careers.rows).nearest(typed)


Known = Transform[str, Suggest(_known)]
Career = Transform[str, Suggest(_careers)]


@usual_options(who="Yours if left out", contact="Such as bookie")
class Contacts(GroupCog, name="contact", description="The people a hero knows"):
    @app_commands.command()
    async def ask(
        self,
        interaction: Interaction,
        contact: Known,
        question: Range[str, 1, 500] = "",
        modifier: Modifier = 0,
        who: Who | None = None,
    ) -> None:
        """Call on a contact. Only the GM sees the roll, and answers for them.

        Args:
            question: What you want of them
            modifier: For a bribe, a favour or a fright
        """
        await play(interaction, AskContact(contact=contact, question=question, modifier=modifier, who=who))

    @app_commands.command(name="list")
    async def list_contacts(self, interaction: Interaction, who: Who | None = None) -> None:
        """See a hero's contacts, and what each is good for."""
        await play(interaction, ListContacts(who=who))

    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        career: Career,
        who: Who | None = None,
        rating: Range[int, 0, 100] | None = None,
    ) -> None:
        """Gain a contact, from the book or of your own making.

        Args:
            career: Such as fence, or Rosa the coroner
            rating: For the GM alone; rolled in secret if left out
        """
        await play(interaction, AddContact(career=career, who=who, rating=rating))

    @app_commands.command()
    async def remove(self, interaction: Interaction, contact: Known, who: Who | None = None) -> None:
        """Lose a contact."""
        await play(interaction, RemoveContact(contact=contact, who=who))

    @app_commands.command()
    async def improve(self, interaction: Interaction, who: Who, contact: Known, points: Range[int, -100, 100]) -> None:
        """GM: secretly raise a contact's rating, up to 75%.

        Args:
            who: Whose contact
            points: How much; less than 0 lowers it
        """
        await play(interaction, ImproveContact(who=who, contact=contact, points=points))
