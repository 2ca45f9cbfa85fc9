from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.world.clock import PassTime


class Time(GroupCog, name="time", description="The game's clock"):
    pass_ = command(PassTime, "GM: move the game's clock on. Wounds bleed or heal, and drugs wear off.")
