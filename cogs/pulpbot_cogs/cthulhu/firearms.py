from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.systems.cthulhu.declarations import CancelDeclaration
from pulpbot.systems.cthulhu.firearms.entering import EnterGun
from pulpbot.systems.cthulhu.firearms.guns import EquipHouseGun, gun_names
from pulpbot.systems.cthulhu.firearms.shooting import ShootHouseGun
from pulpbot.systems.cthulhu.firearms.tables import GunSkill, RangeBand
from pulpbot.systems.cthulhu.firearms.turns import DeclareFirearms, PlayFirearmsTurn, ShowFirearmsOrder
from pulpbot.systems.cthulhu.firearms.waiting import WoundLocation
from pulpbot.systems.cthulhu.tables import LOCATION_NAMES
from pulpbot_cogs.cthulhu.options import (
    GUNFIGHT_OPTIONS,
    Amount,
    Characteristic,
    Location,
    Penalty,
    Percent,
    suggest_from,
)
from pulpbot_cogs.options import Anyone, Modifier, Name, Several, Who, play_as_typed, usual_options

Gun = Transform[str, suggest_from(gun_names)]
Locations = Transform[str, suggest_from(lambda asker: LOCATION_NAMES, several=True)]
Bonus = Range[int, -100, 100]
Actions = Range[int, 1, 6]


@usual_options(
    **GUNFIGHT_OPTIONS,
    skill="Handgun or Rifle; from your sheet if left out",
    gun_bonus="Added to the skill; from your gun if left out",
    rapid_penalty="Fire two shots at this penalty",
    range="Close is × 2 and medium × 1/2; short if left out",
    large="A very large target, × 2",
    dim="Dim light, × 1/2",
    factor="Any other multiplier, such as 1/4",
    modifier="Added to the skill, before multiplying",
)
class Firearms(GroupCog, name="firearms", description="The firearms house rules for Call of Cthulhu"):
    @app_commands.command()
    async def shoot(
        self,
        interaction: Interaction,
        skill: Percent | None = None,
        gun_bonus: Bonus | None = None,
        rapid_penalty: Penalty | None = None,
        range: RangeBand = "short",
        large: bool = False,
        dim: bool = False,
        aimed: bool = False,
        called: Location = "",
        factor: Amount | None = None,
        damage: Amount | None = None,
        target: Anyone | None = None,
        gun: Gun | None = None,
        rapid: bool | None = None,
        double_action: bool = False,
        armour: Percent | None = None,
        armour_factor: Amount | None = None,
        capacity: Characteristic | None = None,
        modifier: Modifier = 0,
        who: Who | None = None,
    ) -> None:
        """Fire now, outside a turn's order.

        Args:
            aimed: You aimed for a whole turn, × 2
            called: Where you aim, such as head, × 1/2
            target: Who takes the wound
            rapid: Fire two shots at your gun's penalty
            double_action: The revolver is not cocked
            armour_factor: Such as 1/4; from your gun if left out
            capacity: Of the place hit; from the target's sheet if left out
            who: Yours if left out
        """
        await play_as_typed(interaction, ShootHouseGun)

    @app_commands.command()
    async def declare(
        self,
        interaction: Interaction,
        target: Several | None = None,
        gun: Gun | None = None,
        range: RangeBand = "short",
        rapid: bool | None = None,
        called: Locations = "",
        aimed: bool = False,
        large: bool = False,
        dim: bool = False,
        factor: Amount | None = None,
        double_action: bool = False,
        dex_modifier: Bonus = 0,
        dex: Characteristic | None = None,
        skill: Percent | None = None,
        actions: Actions | None = None,
        dex_bonus: Bonus | None = None,
        gun_bonus: Bonus | None = None,
        rapid_penalty: Penalty | None = None,
        damage: Amount | None = None,
        modifier: Modifier = 0,
        who: Several | None = None,
        name: Name | None = None,
    ) -> None:
        """Say how you will fire this turn. An NPC's declaration stands until changed.

        Args:
            target: One, or one for each action
            rapid: Two shots at each action, at your gun's penalty
            called: Where you aim, or a place for each action, such as none, head
            aimed: You aimed all last turn: × 2 for the first action
            double_action: The revolver does not start cocked
            dex_modifier: Added to final DEX: -1 for a silencer
            actions: In a turn; from your gun if left out
            dex_bonus: From your gun if left out
        """
        await play_as_typed(interaction, DeclareFirearms)

    @app_commands.command()
    async def cancel(self, interaction: Interaction, who: Several | None = None, name: Name | None = None) -> None:
        """Take back a declaration."""
        await play(interaction, CancelDeclaration(who=who, name=name))

    @app_commands.command()
    async def order(self, interaction: Interaction) -> None:
        """See the turn's order by final DEX, and who has yet to declare."""
        await play(interaction, ShowFirearmsOrder())

    @app_commands.command()
    async def turn(self, interaction: Interaction, target: Several | None = None, range: RangeBand = "short") -> None:
        """GM: play out a whole turn of the gunfight from everyone's declarations.

        Args:
            target: Whom armed NPCs fire at if they have not declared, such as players
            range: For those NPCs; short if left out
        """
        await play(interaction, PlayFirearmsTurn(target=target, range=range))

    @app_commands.command()
    async def equip(self, interaction: Interaction, gun: Gun, who: Several | None = None) -> None:
        """Carry a gun.

        Args:
            gun: One of the examples' five, or one the GM has entered
        """
        await play(interaction, EquipHouseGun(gun=gun, who=who))

    @app_commands.command()
    async def gun(
        self,
        interaction: Interaction,
        gun: Gun,
        damage: Amount | None = None,
        gun_bonus: Bonus | None = None,
        dex_bonus: Bonus | None = None,
        actions: Actions | None = None,
        rapid_penalty: Penalty | None = None,
        armour_factor: Amount | None = None,
        skill: GunSkill | None = None,
        revolver: bool | None = None,
    ) -> None:
        """GM: enter a gun's missing figures, or a new gun.

        Args:
            gun: One to change, or a new name
            damage: Such as 4d6
            gun_bonus: Added to the skill
            dex_bonus: Added to DEX for the order
            actions: In a turn
            rapid_penalty: For two shots at each action
            armour_factor: What it multiplies armour by, such as 1/2
            skill: Handgun for a new gun if left out
            revolver: Its later shots are double-action
        """
        await play_as_typed(interaction, EnterGun)

    @app_commands.command()
    async def wound(
        self,
        interaction: Interaction,
        who: Anyone,
        damage: Amount,
        location: Location | None = None,
        armour_factor: Amount | None = None,
    ) -> None:
        """GM: wound someone in one place, as by a stray shot.

        Args:
            who: The victim
            damage: Such as 13 or 4d6
            location: Rolled if left out
            armour_factor: Armour counts in full if left out
        """
        await play_as_typed(interaction, WoundLocation)
