from discord.ext.commands import Cog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.society.encounters import Encounter
from pulpbot.systems.crimefighters.society.reactions import React, UsePresence


class Encounters(Cog):
    react = command(React, "Roll how a stranger reacts. The GM sees it first.")
    presence = command(
        UsePresence,
        "Spend 20 Willpower to make someone obey one command.",
        "target willpower threatened criminal danger modifier who",
    )
    encounter = command(Encounter, "Roll for an encounter, its distance and surprise. The GM sees it first.")
