from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from pulpbot.chat.client import play
from pulpbot.systems.crimefighters.combat.melee import Strike
from pulpbot.systems.crimefighters.figures.basics import Concealment, Cover, Hand
from pulpbot.systems.crimefighters.throwing import Throw
from pulpbot_cogs.crimefighters.weapon_options import ATTACK_OPTIONS, MeleeWeapon, Missile
from pulpbot_cogs.options import Anyone, Modifier, Who, Words, play_as_typed, usual_options


@usual_options(**ATTACK_OPTIONS)
class CloseQuarters(Cog):
    @app_commands.command()
    async def strike(
        self,
        interaction: Interaction,
        target: Anyone | None = None,
        weapon: MeleeWeapon | None = None,
        modifier: Modifier | None = None,
        who: Who | None = None,
        pin: bool = False,
        held: bool | None = None,
        target_held: bool | None = None,
        concealment: Concealment | None = None,
        melee: Range[int, 0, 200] | None = None,
    ) -> None:
        """Punch, club, stab or pin someone within reach.

        Args:
            target: Who takes the blow
            weapon: Your blade or club if left out, or else fists
            pin: With Judo, hold them instead of hurting them
            held: Someone has hold of you
            target_held: Someone has hold of the target
            melee: Strike with this hand-to-hand chance and no sheet
        """
        action = Strike(
            target=target,
            weapon=weapon,
            modifier=modifier,
            who=who,
            pin=pin,
            held=held,
            target_held=target_held,
            concealment=concealment,
            accuracy=melee,
        )
        await play(interaction, action)

    @app_commands.command()
    async def throw(
        self,
        interaction: Interaction,
        target: Anyone | None = None,
        weapon: Missile | None = None,
        range: Words | None = None,
        modifier: Modifier | None = None,
        who: Who | None = None,
        cover: Cover | None = None,
        concealment: Concealment | None = None,
        moving: bool | None = None,
        target_moving: bool | None = None,
        hand: Hand | None = None,
        ounces: Range[int, 1, 50] = 1,
        sure: bool = False,
        delay: Range[int, 1, 60] | None = None,
        accuracy: Range[int, 0, 200] | None = None,
    ) -> None:
        """Throw a knife, a rock, a grenade or nitroglycerine.

        Args:
            target: A person, or for an explosive a place such as the door
            weapon: Your knife if left out, or else a rock
            ounces: Of nitroglycerine
            sure: You can simply drop the grenade there, so there is no roll
            delay: GM only: the grenade's seconds; 5 to 10, rolled in secret, if left out
            accuracy: Throw with this Accuracy and no sheet
        """
        await play_as_typed(interaction, Throw)
