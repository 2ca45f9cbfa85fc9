"""Investing experience for an income."""

from pulpbot.game.messages import TABLE
from pulpbot.game.text import dotted, lines, small
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.rewards.heroes import HeroAction
from pulpbot.systems.crimefighters.rewards.paydays import await_payday, next_payday
from pulpbot.systems.crimefighters.waits import show_wait


class Invest(HeroAction):
    points: int

    def resolve(self, turn: Turn) -> None:
        self.able_actor(turn)
        hero = self.spender(turn, self.points)
        hero.experience.invested += self.points
        await_payday(turn.game)
        details = dotted(hero.experience.holdings, f"next income in {show_wait(turn.game, next_payday(turn.game))}")
        turn.tell(TABLE, lines(f"{hero} invests **{self.points:,} XP**.", small(details)))
