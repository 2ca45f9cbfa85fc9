from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.fight.actions import Cancel, Declare, NextStep
from pulpbot.systems.crimefighters.fight.amending import Amend
from pulpbot.systems.crimefighters.fight.ending import EndFight
from pulpbot.systems.crimefighters.fight.placing import LIGHT_NAMES, Movement, SetScene
from pulpbot.systems.crimefighters.fight.start import Sides, StartFight, Surprise
from pulpbot.systems.crimefighters.fight.status import ShowFight
from pulpbot.systems.crimefighters.fight.timeline import ShowTimeline
from pulpbot.systems.crimefighters.figures.basics import Cover, Terrain
from pulpbot.systems.crimefighters.people.person import Allegiance
from pulpbot_cogs.options import Several, Words, play_as_typed


def _lights(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [LIGHT_NAMES.name(light) for light in LIGHT_NAMES.nearest(typed)]


Light = Transform[str, Suggest(_lights)]


class Fights(GroupCog, name="fight", description="Run a Crimefighters fight second by second"):
    @app_commands.command()
    async def start(
        self,
        interaction: Interaction,
        terrain: Terrain = "city",
        distance: Words | None = None,
        surprise: Surprise = "roll",
        prepared: Sides = "none",
        drawn: Sides = "none",
        light: Light | None = None,
    ) -> None:
        """GM: start a fight between the heroes and the NPCs in sight.

        Args:
            terrain: Decides the distance, if you give none
            distance: Such as 30ft or 10yd. A bare number is feet, or yards in open country
            surprise: Who is caught by surprise; rolled if left out
            prepared: Who knew it was coming, and so has initiative 5
            drawn: Who already has a gun in hand
            light: Darkness, fog, smoke or brush
        """
        await play_as_typed(interaction, StartFight)

    @app_commands.command()
    async def declare(self, interaction: Interaction, actions: Range[str, 1, 400], who: Several | None = None) -> None:
        """Say what you do, in plain words.

        Args:
            actions: Such as: draw, fire 2 at thug 1. Or: tip the table 3s, reload, fire
            who: Yours if left out. A GM may name anyone, or a group such as thugs
        """
        await play(interaction, Declare(actions=actions, who=who))

    @app_commands.command()
    async def cancel(self, interaction: Interaction, who: Several | None = None) -> None:
        """Drop what you declared. Once it has begun, that costs a second.

        Args:
            who: Yours if left out
        """
        await play(interaction, Cancel(who=who))

    @app_commands.command(name="next")
    async def next_step(self, interaction: Interaction) -> None:
        """GM: run the clock until someone must decide."""
        await play(interaction, NextStep())

    @app_commands.command(name="set")
    async def set_scene(
        self,
        interaction: Interaction,
        light: Light | None = None,
        range: Words | None = None,
        cover: Cover | None = None,
        movement: Movement | None = None,
        who: Several | None = None,
        side: Allegiance | None = None,
        held: bool | None = None,
    ) -> None:
        """GM: set light, range, cover or movement. It stays until you change it.

        Args:
            light: Clear, darkness, fog, smoke or brush
            range: Such as 30ft or 10yd. A bare number is yards
            cover: How much of them is behind cover, in percent
            movement: Standing still, on the move, or prone
            who: Such as Dan or thugs; everyone if left out
            side: Whose side they are on, or out of the fight. It also brings back a prisoner or runaway
            held: Whether someone or something has hold of them
        """
        await play_as_typed(interaction, SetScene)

    @app_commands.command()
    async def amend(self, interaction: Interaction, who: Several, seconds: Range[int, 1, 600]) -> None:
        """GM: change how long someone's improvised action, or else their current one, takes.

        Args:
            who: Whose action
            seconds: The whole time it takes
        """
        await play(interaction, Amend(who=who, seconds=seconds))

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """See the tracker, with the buttons."""
        await play(interaction, ShowFight())

    @app_commands.command()
    async def timeline(self, interaction: Interaction) -> None:
        """See who did what in the last few seconds, and what is declared."""
        await play(interaction, ShowTimeline())

    @app_commands.command()
    async def end(self, interaction: Interaction, captured: Several | None = None) -> None:
        """GM: end the fight and sum it up.

        Args:
            captured: Anyone taken who is not already down, held or surrendered
        """
        await play(interaction, EndFight(captured=captured))
