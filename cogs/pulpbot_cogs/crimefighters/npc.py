from typing import Any

from discord import Interaction, app_commands
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.chat.commands import command, options_of
from pulpbot.systems.crimefighters.creation import WHOSE_SIDE, AddAnimals, AddNPCs, SideName
from pulpbot.table.roster import ListNPCs
from pulpbot.world.npcs import HideNPCs, RemoveNPCs, RevealNPCs


class NPCs(GroupCog, name="npc", description="Foes, allies and bystanders"):
    animal = command(
        AddAnimals,
        "GM: add an animal. Whatever you leave out is as for the book's guard dog.",
        "name count hidden hit_points melee strike_die defence speed side",
    )
    list_ = command(ListNPCs, "See the NPCs in sight. The GM sees them all, with their numbers.")
    reveal = command(RevealNPCs, "GM: bring hidden NPCs into view.", "who!")
    hide = command(HideNPCs, "GM: take NPCs out of sight, until you reveal them again.", "who")
    remove = command(RemoveNPCs, "GM: take NPCs out of the game.", "who")

    @app_commands.command(description="GM: add one NPC, or a numbered handful.")
    @app_commands.describe(side=WHOSE_SIDE)
    @options_of(AddNPCs, "name accuracy melee hit_points weapon count hidden willpower hand true_name strike_die side")
    async def add(self, interaction: Interaction, /, side: SideName = "foe", **typed: Any) -> None:
        await play(interaction, AddNPCs(side=side, **typed))
