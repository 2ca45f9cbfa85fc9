"""Investing experience for an income."""

from typing import Annotated

from pulpbot.core.account import figures, tell
from pulpbot.core.options import Takes
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.people.heroes import HeroAction
from pulpbot.systems.crimefighters.people.paydays import await_payday, next_payday
from pulpbot.systems.crimefighters.people.waits import show_wait
from pulpbot.words.text import dotted, lines, small


class Invest(HeroAction):
    points: Annotated[int, Takes(1, 100_000), "How much experience"]

    def resolve(self, turn: Turn) -> None:
        self.able_actor(turn)
        hero = self.spender(turn, self.points)
        hero.experience.invested += self.points
        await_payday(turn.game)
        details = dotted(hero.experience.holdings, f"next income in {show_wait(turn.game, next_payday(turn.game))}")
        tell(turn, figures(hero, lines(f"{hero} invests **{self.points:,} XP**.", small(details))))
