from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.figures.basics import Weapon
from pulpbot.systems.crimefighters.money.house_weapons import AddWeapon, ListWeapons, RemoveWeapon


class Armoury(GroupCog, name="weapon", description="This game's own weapons"):
    list_ = command(ListWeapons, "See the weapons that this game has added.")
    remove = command(RemoveWeapon, "GM: take one of this game's own weapons off the list.")

    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: Range[str, 1, 100],
        kind: Literal["pistol", "rifle", "knife", "sword", "blunt"] = "pistol",
        damage: Range[str, 1, 200] = "",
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
