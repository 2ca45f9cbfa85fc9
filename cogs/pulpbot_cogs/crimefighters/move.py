from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.movement.falls import Fall
from pulpbot.systems.crimefighters.movement.moves import Carry, Leap, Run, See, Spring

_JUMPER = "who physical_power agility load wounded_legs"


class Movement(GroupCog, name="move", description="Running, jumping, carrying, falling and seeing"):
    run = command(
        Run,
        "See how fast someone runs, how far in a time, or how long a distance takes.",
        "time distance pace from_rest who physical_power load wounded_legs",
    )
    leap = command(Leap, "See how high someone can jump.", f"height {_JUMPER}")
    spring = command(Spring, "See how wide a gap someone can jump.", f"distance running {_JUMPER}")
    load = command(Carry, "Say how much someone carries, or see how much they can.", "load who physical_power")
    fall = command(Fall, "Fall, and take the damage.", "height who water modifier flips dives lethal")
    sight = command(See, "See how far someone can make things out.", "light flashlight binoculars who")
