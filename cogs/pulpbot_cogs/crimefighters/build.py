from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.checks.building import AbandonProject, BuildChemical, BuildDevice, BuildElectrical


class Building(GroupCog, name="build", description="Make chemicals, electrical gear and special devices"):
    chemical = command(BuildChemical, "Make a chemical, at $100 and a day for each level.", "name level time who")
    electrical = command(
        BuildElectrical, "Build or repair electrical gear, at a day for each $500.", "name cost time who"
    )
    device = command(
        BuildDevice,
        "GM: start work on a special device. Its chance is rolled when the time is up.",
        "name cost time chance who!",
    )
    abandon = command(AbandonProject, "Give up on something unfinished. The money stays spent.", "name who")
