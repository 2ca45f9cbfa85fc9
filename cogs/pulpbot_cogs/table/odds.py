import asyncio

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from pulpbot.chat.client import bot_of, caller_of, play
from pulpbot.chat.delivery import defer
from pulpbot.table.odds import ShowOdds, work_out_odds
from pulpbot_cogs.table.anywhere import anywhere
from pulpbot_cogs.table.roll_options import Notation, spelled_out

# Seconds before Discord is told that the answer is on its way.
PATIENCE = 1.0


class Odds(Cog):
    def __init__(self) -> None:
        # Counting threads share the interpreter with the event loop, and a crowd of them would starve it.
        self._counting = asyncio.Semaphore(2)

    @app_commands.command(description="See the exact odds of any roll, with a chart.")
    @app_commands.describe(dice="Anything /roll takes, such as 3d6, 2d6>=8 or d100<=agility")
    @anywhere
    async def odds(self, interaction: Interaction, dice: Notation) -> None:
        answer = asyncio.create_task(self._answer(interaction, dice))
        await asyncio.wait([answer], timeout=PATIENCE)
        if not answer.done():
            await defer(interaction)
        await play(interaction, await answer)

    async def _answer(self, interaction: Interaction, typed: str) -> ShowOdds:
        notation, _ = await spelled_out(interaction, typed)
        asker = await bot_of(interaction).referee.look(caller_of(interaction))
        async with self._counting:
            return await asyncio.to_thread(work_out_odds, asker, notation)
