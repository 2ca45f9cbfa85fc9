from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.hazards.drugs import GiveStimulant
from pulpbot.systems.crimefighters.hazards.treatment import Admit, Discharge, SeeDoctor, Treat


class Heal(GroupCog, name="heal", description="First aid, doctors and hospitals"):
    treat = command(Treat, "Use the Medical skill to stop bleeding and end incapacitation.", "target who")
    stimulant = command(
        GiveStimulant, "Use the Medical skill to wake someone with a stimulant, or take one.", "target who"
    )
    doctor = command(SeeDoctor, "GM: have a doctor stop bleeding and end incapacitation.")
    hospital = command(Admit, "GM: admit someone, to be treated and rest whatever the others do.")
    discharge = command(Discharge, "GM: end a hospital stay early, with no refund.")
