from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.systems.crimefighters.explosives.blasts import ApplyBlast
from pulpbot.systems.crimefighters.explosives.fuses import ResetFuse
from pulpbot.systems.crimefighters.explosives.tnt import LightTNT, ThrowTNT
from pulpbot.systems.crimefighters.figures.basics import Concealment, Cover, Hand
from pulpbot_cogs.crimefighters.weapon_options import ATTACK_OPTIONS
from pulpbot_cogs.options import Anyone, Modifier, Several, Who, Words, play_as_typed, usual_options


@usual_options(**ATTACK_OPTIONS)
class TNT(GroupCog, name="tnt", description="Light it, throw it, and see who is near when it goes off"):
    @app_commands.command()
    async def light(
        self, interaction: Interaction, fuse: Words, sticks: Range[int, 1, 50] = 1, who: Who | None = None
    ) -> None:
        """Light TNT. Only the GM learns how long the fuse really burns.

        Args:
            fuse: The seconds you cut it for, such as 6
            sticks: How many are in the bundle
        """
        await play(interaction, LightTNT(fuse=fuse, sticks=sticks, who=who))

    @app_commands.command()
    async def throw(
        self,
        interaction: Interaction,
        target: Anyone | None = None,
        range: Words | None = None,
        modifier: Modifier | None = None,
        who: Who | None = None,
        cover: Cover | None = None,
        concealment: Concealment | None = None,
        moving: bool | None = None,
        target_moving: bool | None = None,
        hand: Hand | None = None,
        sure: bool = False,
        accuracy: Range[int, 0, 200] | None = None,
    ) -> None:
        """Throw the TNT you have lit, or pick up and throw some that is burning.

        Args:
            target: A person, or a place such as the door
            sure: You can simply put or drop it there, so there is no roll
            accuracy: The thrower's Accuracy, if there is no sheet
        """
        await play_as_typed(interaction, ThrowTNT)

    @app_commands.command()
    async def blast(
        self, interaction: Interaction, inner: Several = "", outer: Several = "", modifier: Modifier = 0
    ) -> None:
        """GM: apply an explosion to those near it. With no names, you get its menus.

        Args:
            inner: Everyone within 5 ft, such as Dan, Thug 1
            outer: Everyone from 5 to 15 ft away
            modifier: Added to each one's damage
        """
        await play(interaction, ApplyBlast(inner=inner, outer=outer, modifier=modifier))

    @app_commands.command()
    async def fuse(self, interaction: Interaction, seconds: Range[int, 0, 3600]) -> None:
        """GM: secretly change how long the newest fuse has left, or put it out.

        Args:
            seconds: From now; 0 puts it out
        """
        await play(interaction, ResetFuse(seconds=seconds or None))
