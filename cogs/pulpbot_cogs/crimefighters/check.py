from discord.ext.commands import Cog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.checks.skill_check import SkillCheck


class Checks(Cog):
    check = command(
        SkillCheck, "Use a skill, or search.", "skill level modifier who details distance target target_agility chance"
    )
