"""Investing experience for an income."""

from pulpbot.game.messages import TABLE
from pulpbot.game.text import dotted, lines, small
from pulpbot.game.turn import Turn
from pulpbot.game.units import show_seconds
from pulpbot.systems.crimefighters.rewards.heroes import HeroAction
from pulpbot.systems.crimefighters.rewards.paydays import await_payday, until_payday


class Invest(HeroAction):
    points: int

    def resolve(self, turn: Turn) -> None:
        hero = self.spender(turn, self.points)
        hero.experience.invested += self.points
        await_payday(turn.game)
        details = dotted(hero.experience.holdings, f"next income in {show_seconds(until_payday(turn.game))}")
        turn.tell(TABLE, lines(f"{hero} invests **{self.points:,} XP**.", small(details)))
