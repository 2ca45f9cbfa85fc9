from discord.ext.commands import Cog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.combat.melee import Strike
from pulpbot.systems.crimefighters.throwing import Throw


class CloseQuarters(Cog):
    strike = command(
        Strike,
        "Punch, club, stab or pin someone within reach.",
        "target weapon modifier who pin held target_held concealment accuracy",
    )
    throw = command(
        Throw,
        "Throw a knife, a rock, a grenade or nitroglycerine.",
        "target weapon range modifier who cover concealment moving target_moving hand ounces sure delay accuracy",
    )
