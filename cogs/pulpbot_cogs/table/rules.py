from discord.ext.commands import Cog

from pulpbot.chat.commands import command
from pulpbot.table.rules.lookup import LookUpRule
from pulpbot_cogs.table.anywhere import anywhere


class Rules(Cog):
    rules = anywhere(command(LookUpRule, "Look up a rule, by name or by question."))
