from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.money.prices import wares
from pulpbot.systems.crimefighters.money.spending import Buy, GiveMoney, Pay, ShowPrices
from pulpbot_cogs.options import Anyone, Several, Who, Words


def _wares(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [ware.name for ware in wares(asker.game, asker.is_gm).nearest(typed)]


Item = Transform[str, Suggest(_wares)]
Dollars = Range[int, 1, 10_000_000]


class Money(GroupCog, name="money", description="Prices, buying and paying"):
    @app_commands.command()
    async def prices(self, interaction: Interaction) -> None:
        """See the price list, and what each hero has."""
        await play(interaction, ShowPrices())

    @app_commands.command()
    async def buy(
        self,
        interaction: Interaction,
        item: Item,
        price: Range[int, 0, 10_000_000] | None = None,
        count: Range[int, 1, 1000] = 1,
        who: Who | None = None,
    ) -> None:
        """Buy something. A weapon goes straight onto the sheet.

        Args:
            item: From the price list, a weapon, or anything else with its price
            price: Dollars for each; the lowest listed if left out
            count: How many, or how many days or miles
            who: Yours if left out
        """
        await play(interaction, Buy(item=item, price=price, count=count, who=who))

    @app_commands.command()
    async def pay(
        self,
        interaction: Interaction,
        amount: Dollars,
        to: Anyone | None = None,
        reason: Words = "",
        who: Who | None = None,
    ) -> None:
        """Pay a bill or a bribe, or hand money to another character.

        Args:
            amount: In whole dollars
            to: A character who gets it
            reason: Shown to the table
            who: The payer; yours if left out
        """
        await play(interaction, Pay(amount=amount, to=to, reason=reason, who=who))

    @app_commands.command()
    async def give(self, interaction: Interaction, who: Several, amount: Dollars, reason: Words = "") -> None:
        """GM: give a reward or a fee, out of nobody's pocket.

        Args:
            who: One character, several, or heroes
            amount: Whole dollars for each of them
            reason: Shown to the table
        """
        await play(interaction, GiveMoney(who=who, amount=amount, reason=reason))
