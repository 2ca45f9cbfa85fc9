from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.systems.cthulhu.busters.guns import CarryGun, ReloadGun
from pulpbot.systems.cthulhu.busters.rounds import DeclareBusters, PlayBustersRound, ShowBustersOrder
from pulpbot.systems.cthulhu.busters.shooting import ShootBusters
from pulpbot.systems.cthulhu.busters.tables import (
    GUN_NAMES,
    SITUATION_NAMES,
    VEHICLE_NAMES,
    BurstKind,
    CollisionKind,
    RangeBand,
    Readiness,
)
from pulpbot.systems.cthulhu.busters.vehicles import BootlegReverse, CollideCars, HitVehicle
from pulpbot.systems.cthulhu.declarations import CancelDeclaration
from pulpbot_cogs.cthulhu.options import GUNFIGHT_OPTIONS, Amount, Characteristic, Penalty, Percent, suggest_from
from pulpbot_cogs.options import Modifier, Name, Several, Who, Words, play_as_typed, usual_options

Gun = Transform[str, suggest_from(lambda asker: GUN_NAMES)]
Situations = Transform[str, suggest_from(lambda asker: SITUATION_NAMES, several=True)]
Vehicle = Transform[str, suggest_from(lambda asker: VEHICLE_NAMES)]
UpToTen = Range[int, 1, 10]
Size = Range[int, -20, 30]
Speed = Range[int, 0, 200]


@usual_options(
    **GUNFIGHT_OPTIONS,
    skill="Firearms; from your sheet if left out",
    recoil="Lost on each later shot; from your gun if left out",
    burst="Automatic fire",
    range="Short if left out",
    situation="Any modifiers, such as target running, soft cover, off-hand",
    size="-10 to -20 for a small target, +10 to +30 for a large one",
    targets="How many are in a burst's way, if they have no sheets",
    distance="In place of range: 30ft or 10yd; a bare number is yards",
    modifier="Added to the chance",
)
class Cthulhubusters(GroupCog, name="busters", description="Cthulhubusters: gunfights and cars"):
    @app_commands.command()
    async def shoot(
        self,
        interaction: Interaction,
        skill: Percent | None = None,
        recoil: Penalty | None = None,
        shots: UpToTen | None = None,
        wild: bool = False,
        burst: BurstKind | None = None,
        range: RangeBand = "short",
        damage: Amount | None = None,
        target: Several | None = None,
        situation: Situations = "",
        size: Size = 0,
        targets: UpToTen = 1,
        gun: Gun | None = None,
        distance: Amount | None = None,
        armour: Percent | None = None,
        modifier: Modifier = 0,
        who: Who | None = None,
    ) -> None:
        """Fire now, outside a round's order.

        Args:
            shots: Up to 2 for a revolver and 3 for an automatic; 1 if left out
            wild: No aiming: -30, and recoil doubled
            target: Who takes the damage; or several, one to a shot or all in a burst
            who: Yours if left out
        """
        await play_as_typed(interaction, ShootBusters)

    @app_commands.command()
    async def declare(
        self,
        interaction: Interaction,
        target: Several | None = None,
        ready: Readiness = "ready",
        range: RangeBand = "short",
        situation: Situations = "",
        shots: UpToTen | None = None,
        wild: bool = False,
        burst: BurstKind | None = None,
        doing: Words = "",
        size: Size = 0,
        targets: UpToTen = 1,
        gun: Gun | None = None,
        distance: Amount | None = None,
        dex: Characteristic | None = None,
        skill: Percent | None = None,
        recoil: Penalty | None = None,
        damage: Amount | None = None,
        modifier: Modifier = 0,
        who: Several | None = None,
        name: Name | None = None,
    ) -> None:
        """Say what you will do this round. An NPC's declaration stands until changed.

        Args:
            target: One, or several: one to a shot, or all in a burst
            ready: Prepared is already aimed, and fires before all else; ready if left out
            shots: As many as your gun allows if left out
            wild: Every shot at once: -30, and recoil doubled
            doing: Anything but shooting, such as run for the door
        """
        await play_as_typed(interaction, DeclareBusters)

    @app_commands.command()
    async def cancel(self, interaction: Interaction, who: Several | None = None, name: Name | None = None) -> None:
        """Take back a declaration."""
        await play(interaction, CancelDeclaration(who=who, name=name))

    @app_commands.command()
    async def order(self, interaction: Interaction) -> None:
        """See who acts when, and who has yet to declare."""
        await play(interaction, ShowBustersOrder())

    @app_commands.command(name="round")
    async def play_round(
        self, interaction: Interaction, target: Several | None = None, range: RangeBand = "short"
    ) -> None:
        """GM: play out the round from everyone's declarations.

        Args:
            target: Whom armed NPCs fire at if they have not declared, such as players
            range: For those NPCs; short if left out
        """
        await play(interaction, PlayBustersRound(target=target, range=range))

    @app_commands.command()
    async def gun(
        self,
        interaction: Interaction,
        gun: Gun,
        who: Several | None = None,
        damage: Amount | None = None,
        shots: UpToTen | None = None,
        recoil: Range[int, 0, 100] | None = None,
        rounds: Range[int, 1, 999] | None = None,
        bursts: bool | None = None,
        impales: bool | None = None,
        base_range: Amount | None = None,
    ) -> None:
        """Carry a loaded gun, from the list or of your own making.

        Args:
            gun: Such as .38 revolver, or a new name
            damage: Such as 1d10+2
            shots: In a round: 2 for a revolver, 3 for an automatic
            recoil: Lost on each later shot
            rounds: How many it holds
            bursts: It can fire bursts
            impales: False for a shotgun
            base_range: Where short range ends: 45ft or 15yd; a bare number is yards
        """
        await play_as_typed(interaction, CarryGun)

    @app_commands.command()
    async def reload(self, interaction: Interaction, who: Several | None = None) -> None:
        """Fill your gun."""
        await play(interaction, ReloadGun(who=who))

    @app_commands.command()
    async def collide(
        self,
        interaction: Interaction,
        kind: CollisionKind,
        speed: Speed | None = None,
        other_speed: Speed = 0,
        vehicle: Vehicle | None = None,
        other_vehicle: Vehicle | None = None,
        passengers: Several | None = None,
        other_passengers: Several | None = None,
    ) -> None:
        """Crash a car into another, or into someone on foot.

        Args:
            kind: How they meet
            speed: The striking car's, in mph
            other_speed: The struck car's, for head-on and rear-end
            vehicle: The striking car, or the HP it has left
            other_vehicle: The struck car, or the HP it has left
            passengers: In the striking car: names, or how many; 1 if left out
            other_passengers: In the struck car, or on foot: names, or how many; 1 if left out
        """
        await play_as_typed(interaction, CollideCars)

    @app_commands.command(name="vehicle-hit")
    async def vehicle_hit(
        self,
        interaction: Interaction,
        damage: Amount | None = None,
        vehicle: Vehicle | None = None,
        windshield: bool = True,
    ) -> None:
        """Find where a shot strikes a vehicle, and what it does.

        Args:
            damage: The attack's, such as 7 or 1d10
            vehicle: Its type, or the HP it has left
            windshield: False if it has none
        """
        await play(interaction, HitVehicle(damage=damage, vehicle=vehicle, windshield=windshield))

    @app_commands.command()
    async def bootleg(
        self,
        interaction: Interaction,
        skill: Percent | None = None,
        blown_tire: bool = False,
        modifier: Modifier = 0,
        who: Who | None = None,
        secret: bool | None = None,
    ) -> None:
        """Skid a fast car round to face the other way.

        Args:
            skill: Drive; from your sheet if left out
            blown_tire: A tire has gone
            who: Yours if left out
            secret: Only the GM sees it; the GM's own rolls are secret unless false
        """
        await play_as_typed(interaction, BootlegReverse)
