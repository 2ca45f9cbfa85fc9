from typing import Any, Literal

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.creation import AddNPCs
from pulpbot.systems.crimefighters.figures.basics import COMBAT, Hand
from pulpbot.systems.crimefighters.figures.movement import MOVEMENT
from pulpbot.table.roster import ListNPCs
from pulpbot.world.npcs import HideNPCs, RemoveNPCs, RevealNPCs
from pulpbot.world.sheets import Sheet, known_sheets
from pulpbot_cogs.crimefighters.weapon_options import AnyWeapon
from pulpbot_cogs.options import Name, Score, Several, play_as_typed, suggest_sheets, usual_options


def _hidden(asker: Asker, typed: str, options: dict[str, Any]) -> list[tuple[str, str]]:
    return suggest_sheets(asker, [sheet for sheet in known_sheets(asker, Sheet) if sheet.hidden], typed)


Hidden = Transform[str, Suggest(_hidden, length=1000)]
Side = Literal["foe", "ally", "bystander"]


@usual_options(
    who="Such as Thug 2, thugs or all",
    count="How many",
    hidden="Keep them from the players until you reveal them",
    side="Whose side they take in a fight; a foe if left out",
)
class NPCs(GroupCog, name="npc", description="Foes, allies and bystanders"):
    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        accuracy: Range[int, 0, 200] = 50,
        melee: Range[int, 0, 200] = 50,
        hit_points: Range[int, 1, 999] = 10,
        weapon: AnyWeapon = "",
        count: Range[int, 1, 30] = 1,
        hidden: bool = False,
        willpower: Score = 50,
        hand: Hand = "right",
        true_name: Name = "",
        strike_die: Range[int, 2, 100] | None = None,
        side: Side = "foe",
    ) -> None:
        """GM: add one NPC, or a numbered handful.

        Args:
            name: What the players call them, such as Thug
            accuracy: Chance to hit with a gun; 50 if left out
            melee: Chance to hit hand to hand; 50 if left out
            hit_points: 10 if left out
            weapon: One or several, such as Beretta, switchblade
            willpower: 50 if left out
            hand: The hand they shoot with
            true_name: Who they really are, for your eyes only
            strike_die: The sides of the die their punch rolls; 4 if left out
        """
        await play_as_typed(interaction, AddNPCs)

    @app_commands.command()
    async def animal(
        self,
        interaction: Interaction,
        name: Name = "Guard dog",
        count: Range[int, 1, 30] = 1,
        hidden: bool = False,
        hit_points: Range[int, 1, 999] = COMBAT.guard_dog.hit_points,
        melee: Range[int, 0, 200] = COMBAT.guard_dog.melee,
        bite: Range[int, 2, 100] = COMBAT.guard_dog.bite,
        defence: Range[int, 0, 100] = COMBAT.guard_dog.defence,
        speed: Range[int, 15, 33] = COMBAT.guard_dog.feet_a_second,
        side: Side = "foe",
    ) -> None:
        """GM: add an animal. Whatever you leave out is as for the book's guard dog.

        Args:
            name: What the players call it
            hit_points: Its hit points
            melee: Its chance to hit
            bite: The sides of its damage die
            defence: How much harder it is to hit than a person
            speed: In feet a second
        """
        action = AddNPCs(
            name=name,
            count=count,
            hidden=hidden,
            hit_points=hit_points,
            accuracy=0,
            physical_power=next(row.low for row in MOVEMENT.running.rows if row.feet_a_second >= speed),
            melee=melee,
            strike_die=bite,
            defence=defence,
            animal=True,
            side=side,
        )
        await play(interaction, action)

    @app_commands.command(name="list")
    async def list_npcs(self, interaction: Interaction) -> None:
        """See the NPCs in sight. The GM sees them all, with their numbers."""
        await play(interaction, ListNPCs())

    @app_commands.command()
    async def reveal(self, interaction: Interaction, who: Hidden) -> None:
        """GM: bring hidden NPCs into view."""
        await play(interaction, RevealNPCs(who=who))

    @app_commands.command()
    async def hide(self, interaction: Interaction, who: Several) -> None:
        """GM: take NPCs out of sight, until you reveal them again."""
        await play(interaction, HideNPCs(who=who))

    @app_commands.command()
    async def remove(self, interaction: Interaction, who: Several) -> None:
        """GM: take NPCs out of the game."""
        await play(interaction, RemoveNPCs(who=who))
