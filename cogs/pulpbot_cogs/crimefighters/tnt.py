from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.explosives.blasts import ApplyBlast
from pulpbot.systems.crimefighters.explosives.fuses import ResetFuse
from pulpbot.systems.crimefighters.explosives.tnt import LightTNT, ThrowTNT


class TNT(GroupCog, name="tnt", description="Light it, throw it, and see who is near when it goes off"):
    light = command(LightTNT, "Light TNT. Only the GM learns how long the fuse really burns.", "fuse sticks who")
    throw = command(
        ThrowTNT,
        "Throw the TNT you have lit, or pick up and throw some that is burning.",
        "target range modifier who cover concealment moving target_moving hand sure accuracy",
    )
    blast = command(ApplyBlast, "GM: say or amend whom an explosion catches. With no names, you get its menus.")
    fuse = command(ResetFuse, "GM: secretly change how long the newest fuse has left, or put it out.", "seconds!")
