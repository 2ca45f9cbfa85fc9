from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import Cog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.checks.reading import NUMERALS, check_names, detail_names, read_check
from pulpbot.systems.crimefighters.checks.skill_check import SkillCheck
from pulpbot.systems.crimefighters.figures.checks import CHECKS
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.world.sheets import active_sheet
from pulpbot_cogs.options import Anyone, Modifier, Name, Score, Who, play_as_typed


def _skills(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    """The caller's own come first."""
    hero = active_sheet(asker)
    own = [learned.skill for learned in hero.skills] if isinstance(hero, Character) else []
    return check_names(first=own).nearest(typed)


def _classes(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [numeral for numeral in NUMERALS if numeral.startswith(typed.strip().upper())]


def _details(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    """Completes the last of a list."""
    check = CHECKS.get(read_check(options.get("skill") or ""))
    earlier, comma, last = typed.rpartition(",")
    start = f"{earlier}{comma} " * bool(comma)
    return [start + detail.name for detail in detail_names(check).nearest(last)] if check else []


Skill = Transform[str, Suggest(_skills)]
Level = Transform[str, Suggest(_classes)]
Details = Transform[str, Suggest(_details)]


class Checks(Cog):
    @app_commands.command()
    async def check(
        self,
        interaction: Interaction,
        skill: Skill,
        level: Level | None = None,
        modifier: Modifier = 0,
        who: Who | None = None,
        details: Details = "",
        distance: Name | None = None,
        target: Anyone | None = None,
        target_agility: Score | None = None,
        chance: Range[int, 0, 200] | None = None,
    ) -> None:
        """Use a skill, or search.

        Args:
            skill: Such as Lockpicking, Stealth or Search
            level: A lock's or safe's class, as 4 or IV; I if left out
            modifier: Added to the chance, or to the risk of a fall, blast or detection
            who: Yours if left out
            details: Aids or circumstances, such as: drill, acid
            distance: As 30ft or 200yd; a bare number is yards of climbing, or feet of tightrope
            target: Whose pocket is picked
            target_agility: Their Agility, if they have no sheet; 50 if left out
            chance: A chance that the GM has set, in place of the book's
        """
        await play_as_typed(interaction, SkillCheck)
