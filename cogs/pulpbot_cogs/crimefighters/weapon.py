from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.money.house_weapons import EnterWeapon, ListWeapons, RemoveWeapon


class Armoury(GroupCog, name="weapon", description="This game's own weapons"):
    add = command(EnterWeapon, "GM: add a weapon that the book lacks, or change one you added.")
    list_ = command(ListWeapons, "See the weapons that this game has added.")
    remove = command(RemoveWeapon, "GM: take one of this game's own weapons off the list.")
