from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.powers.awe import UseCommand, UseConfusion, UseFear
from pulpbot.systems.crimefighters.powers.foresight import AskForesight
from pulpbot.systems.crimefighters.powers.invisibility import ControlShadows, EndPower, TurnInvisible
from pulpbot.systems.crimefighters.powers.minds import UseESP, UseHypnotism
from pulpbot.systems.crimefighters.powers.using import GrantFocus, ShowPower


class Powers(GroupCog, name="power", description="The mysterious powers"):
    status = command(ShowPower, "See what your power does, what it costs and what you have left.")
    command_ = command(
        UseCommand,
        "Spend 30 Willpower to give one order at double Presence.",
        "target willpower threatened criminal danger modifier who",
    )
    confusion = command(
        UseConfusion,
        "Spend 20 Willpower and 2 s to confuse people within 10 yd. Needs a focus.",
        "targets others range modifier who",
    )
    esp = command(
        UseESP, "Concentrate for 15 s to read a mind. Only you and the GM know.", "target willpower modifier who"
    )
    fear = command(
        UseFear,
        "Spend 1 hit point and stand still for 3 s to cause panic. Needs a focus.",
        "targets others modifier who",
    )
    foresight = command(AskForesight, "Ask the GM one of this adventure's three yes-or-no questions.", "question who")
    hypnotism = command(
        UseHypnotism,
        "Put someone in a trance, outside a fight. Needs a focus.",
        "target suggestion deadly willpower modifier who",
    )
    invisibility = command(TurnInvisible, "Vanish, for 1 hit point each minute begun. Only you and the GM are told.")
    shadow = command(ControlShadows, "Spend 5 Willpower to wrap yourself in shadows, or cast a false one.", "shape who")
    end = command(EndPower, "Drop your invisibility or your shadows.")
    focus = command(GrantFocus, "GM: grant the focus that Confusion, Fear and Hypnotism need.", "who! item")
