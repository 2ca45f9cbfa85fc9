from typing import Any, Literal

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.figures.basics import Weapon
from pulpbot.systems.crimefighters.money.house_weapons import AddWeapon, ListWeapons, RemoveWeapon, house_weapon_names
from pulpbot_cogs.options import Name, Words


def _house_weapons(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [own.weapon.name for own in house_weapon_names(asker.game).nearest(typed) if asker.is_gm]


HouseWeaponName = Transform[str, Suggest(_house_weapons)]


class Armoury(GroupCog, name="weapon", description="This game's own weapons"):
    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        kind: Literal["pistol", "rifle", "knife", "sword", "blunt"] = "pistol",
        damage: Words = "",
        rounds: Range[int, 1, 500] = 6,
        rate: Range[int, 1, 10] = 1,
        reload: Range[float, 0.1, 60.0] = 1,
        jams_from: Range[int, 2, 101] = 99,
        two_handed: bool | None = None,
        to_hit: Range[int, -100, 100] = 0,
        strike_bonus: Range[int, 0, 50] = 0,
        seconds: Range[int, 1, 10] = 1,
    ) -> None:
        """GM: add a weapon that the book lacks, or change one you added.

        Args:
            name: What it is called
            kind: Which rules it follows; a pistol if left out
            damage: Dice, such as 2d6 or 1d8+1; not for a blunt weapon
            rounds: How many a gun holds; 6 if left out
            rate: A gun's shots in a second; 1 if left out
            reload: Seconds to load each round; 1 if left out
            jams_from: A gun jams on this roll or more; 99 if left out, and 101 is never
            two_handed: Only rifles if left out
            to_hit: What a hand weapon adds to the chance
            strike_bonus: What a blunt weapon adds to the strike die
            seconds: How long a hand weapon's blow takes; 1 if left out
        """
        weapon = Weapon(
            name=name,
            kind=kind,
            damage=damage,
            rounds=rounds,
            rate=rate,
            reload=reload,
            jams_from=jams_from,
            two_handed=kind == "rifle" if two_handed is None else two_handed,
            to_hit=to_hit,
            strike_bonus=strike_bonus,
            seconds=seconds,
        )
        await play(interaction, AddWeapon(weapon=weapon))

    @app_commands.command(name="list")
    async def list_weapons(self, interaction: Interaction) -> None:
        """See the weapons that this game has added."""
        await play(interaction, ListWeapons())

    @app_commands.command()
    async def remove(self, interaction: Interaction, name: HouseWeaponName) -> None:
        """GM: take one of this game's own weapons off the list.

        Args:
            name: Which one
        """
        await play(interaction, RemoveWeapon(name=name))
