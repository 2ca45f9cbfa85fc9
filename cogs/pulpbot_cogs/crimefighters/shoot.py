from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from pulpbot.chat.client import play
from pulpbot.chat.commands import command, options_of
from pulpbot.systems.crimefighters.combat.preview import PreviewShot
from pulpbot.systems.crimefighters.combat.shooting import Shoot
from pulpbot.systems.crimefighters.combat.shot_locks import ShootLock
from pulpbot.systems.crimefighters.combat.weapons import Reload, Unjam

_SHOT = "weapon target range cover concealment moving target_moving prone scope shots hand modifier accuracy who"


class Guns(Cog):
    aim = command(PreviewShot, "See the odds of a shot without firing it.", _SHOT)

    @app_commands.command()
    @app_commands.describe(lock="Shoot out a lock of this class, at point-blank range")
    @options_of(Shoot, f"{_SHOT} lock")
    async def shoot(self, interaction: Interaction, /, lock: Range[int, 1, 10] | None = None, **typed: Any) -> None:
        """Fire a gun: to hit, location, damage and wounds in one go."""
        await play(interaction, ShootLock(lock=lock, **typed) if lock else Shoot(**typed))

    reload = command(Reload, "Fill a gun.", "weapon who")
    unjam = command(Unjam, "Try to clear a jammed gun.", "weapon who")
