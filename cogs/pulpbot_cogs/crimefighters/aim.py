from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from pulpbot.systems.crimefighters.combat.preview import PreviewShot
from pulpbot.systems.crimefighters.figures.basics import Concealment, Cover, Hand
from pulpbot_cogs.crimefighters.weapon_options import ATTACK_OPTIONS, Gun
from pulpbot_cogs.options import Anyone, Modifier, Who, Words, play_as_typed, usual_options


@usual_options(**ATTACK_OPTIONS)
class Aiming(Cog):
    @app_commands.command()
    async def aim(
        self,
        interaction: Interaction,
        weapon: Gun | None = None,
        target: Anyone | None = None,
        range: Words | None = None,
        cover: Cover | None = None,
        concealment: Concealment | None = None,
        moving: bool | None = None,
        target_moving: bool | None = None,
        prone: bool | None = None,
        scope: Range[int, 0, 20] | None = None,
        shots: Range[int, 1, 100] = 1,
        hand: Hand | None = None,
        modifier: Modifier | None = None,
        accuracy: Range[int, 0, 200] | None = None,
        who: Who | None = None,
    ) -> None:
        """See the odds of a shot without firing it.

        Args:
            weapon: Your last gun if left out
            target: A GM also sees the chance to drop them
            accuracy: Aim with this Accuracy and no sheet
        """
        await play_as_typed(interaction, PreviewShot)
