from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from pulpbot.chat.client import play
from pulpbot.systems.crimefighters.combat.shooting import Shoot
from pulpbot.systems.crimefighters.combat.shot_locks import ShootLock
from pulpbot.systems.crimefighters.combat.weapons import Reload, Unjam
from pulpbot.systems.crimefighters.figures.basics import Concealment, Cover, Hand
from pulpbot_cogs.crimefighters.weapon_options import ATTACK_OPTIONS, Gun
from pulpbot_cogs.options import Anyone, Modifier, Who, Words, play_as_typed, usual_options


@usual_options(**ATTACK_OPTIONS)
class Guns(Cog):
    @app_commands.command()
    async def shoot(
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
        lock: Range[int, 1, 10] | None = None,
    ) -> None:
        """Fire a gun: to hit, location, damage and wounds in one go.

        Args:
            weapon: Your last gun if left out
            target: Who takes the wounds
            accuracy: Shoot with this Accuracy and no sheet
            lock: Shoot out a lock of this class, at point-blank range
        """
        await play_as_typed(interaction, ShootLock if lock else Shoot)

    @app_commands.command()
    async def reload(self, interaction: Interaction, weapon: Gun | None = None, who: Who | None = None) -> None:
        """Fill a gun.

        Args:
            weapon: Your last gun if left out
        """
        await play(interaction, Reload(weapon=weapon, who=who))

    @app_commands.command()
    async def unjam(self, interaction: Interaction, weapon: Gun | None = None, who: Who | None = None) -> None:
        """Try to clear a jammed gun.

        Args:
            weapon: The jammed one if left out
        """
        await play(interaction, Unjam(weapon=weapon, who=who))
