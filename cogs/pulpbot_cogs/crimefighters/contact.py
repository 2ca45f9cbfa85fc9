from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.society.contact_calls import (
    AddContact,
    AskContact,
    ImproveContact,
    ListContacts,
    RemoveContact,
)


class Contacts(GroupCog, name="contact", description="The people a hero knows"):
    ask = command(
        AskContact,
        "Call on a contact. Only the GM sees the roll, and answers for them.",
        "contact question modifier who",
    )
    list_ = command(ListContacts, "See a hero's contacts, and what each is good for.")
    add = command(AddContact, "Gain a contact, from the book or of your own making.")
    remove = command(RemoveContact, "Lose a contact.")
    improve = command(ImproveContact, "GM: secretly raise a contact's rating, up to 75%.", "who! contact points")
