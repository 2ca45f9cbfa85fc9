from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.figures.body import Strength, Unstable
from pulpbot.systems.crimefighters.hazards.drugs import DRUG_NAMES, GiveDrug
from pulpbot.systems.crimefighters.hazards.harm import DealDamage, JoltExplosive, SplashAcid, Track
from pulpbot.systems.crimefighters.hazards.poison import GiveAntidote, GivePoison
from pulpbot_cogs.options import Anyone, Modifier, Name, Several, Words, play_as_typed


def _mixtures(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    *earlier, last = [part.strip() for part in typed.split(",")]
    return [", ".join([*earlier, drug]) for drug in DRUG_NAMES.nearest(last) if drug not in earlier]


Mixture = Transform[str, Suggest(_mixtures)]


class Hazard(GroupCog, name="hazard", description="Drugs, poison, acid and other harm"):
    @app_commands.command()
    async def drug(
        self,
        interaction: Interaction,
        target: Several,
        kind: Mixture,
        modifier: Modifier = 0,
        lasts: Words | None = None,
        medic: bool = False,
    ) -> None:
        """GM: drug someone. The table learns only what it could see.

        Args:
            target: Who is dosed
            kind: Knockout, euphoric, stimulant or hallucinogen; list several for a mixture
            modifier: Shifts their chance to resist
            lasts: Such as 3 hours; rolled if left out
            medic: A medic gives it, so a stimulant wakes the unconscious
        """
        await play(interaction, GiveDrug(target=target, kind=kind, modifier=modifier, lasts=lasts, medic=medic))

    @app_commands.command()
    async def poison(self, interaction: Interaction, target: Several, onset: Words, modifier: Modifier = 0) -> None:
        """GM: poison someone in secret.

        Args:
            target: Who is poisoned
            onset: How long until it strikes, such as 15s or 2 hours
            modifier: Shifts their chance to survive
        """
        await play(interaction, GivePoison(target=target, onset=onset, modifier=modifier))

    @app_commands.command()
    async def antidote(self, interaction: Interaction, target: Several) -> None:
        """GM: make a poison harmless before it strikes.

        Args:
            target: Who takes the antidote
        """
        await play(interaction, GiveAntidote(target=target))

    @app_commands.command()
    async def acid(
        self,
        interaction: Interaction,
        target: Several,
        strength: Strength = "moderate",
        modifier: Modifier = 0,
        striking_scars: bool = False,
    ) -> None:
        """GM: burn someone with acid.

        Args:
            target: Who is splashed
            strength: Moderate if left out
            modifier: Added to the damage
            striking_scars: Optional rule: 1 facial scar in 20 raises Presence
        """
        await play_as_typed(interaction, SplashAcid)

    @app_commands.command()
    async def jolt(
        self,
        interaction: Interaction,
        explosive: Unstable,
        amount: Range[int, 1, 50] = 1,
        packed: bool = False,
        carrier: Anyone | None = None,
        modifier: Modifier = 0,
    ) -> None:
        """GM: see whether a drop, a crash or a bullet sets off explosives.

        Args:
            explosive: Which kind
            amount: Sticks or ounces
            packed: Someone with Demolition packed it
            carrier: Who has it on them
            modifier: Shifts the chance that it goes off
        """
        await play_as_typed(interaction, JoltExplosive)

    @app_commands.command()
    async def damage(
        self, interaction: Interaction, target: Several, amount: Name, track: Track = "lethal", cause: Name = ""
    ) -> None:
        """GM: deal plain damage.

        Args:
            target: Who is hurt
            amount: A number or dice, such as 5 or 2d6, rolled for each
            track: Lethal wounds bleed and can kill; lethal if left out
            cause: What the table is told did it, such as the fire
        """
        await play(interaction, DealDamage(target=target, amount=amount, track=track, cause=cause))
