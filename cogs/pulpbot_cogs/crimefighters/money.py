from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.money.spending import Buy, GiveMoney, Pay, ShowPrices


class Money(GroupCog, name="money", description="Prices, buying and paying"):
    prices = command(ShowPrices, "See the price list, and what each hero has.")
    buy = command(Buy, "Buy something. A weapon goes straight onto the sheet.", "item price count who")
    pay = command(Pay, "Pay a bill or a bribe, or hand money to another character.", "amount to reason who")
    give = command(GiveMoney, "GM: give a reward or a fee, out of nobody's pocket.")
