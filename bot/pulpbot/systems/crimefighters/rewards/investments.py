"""Experience invested, and the income it brings at the end of each game month."""

from pulpbot.dice import throw
from pulpbot.game.clock import Timer, now
from pulpbot.game.messages import TABLE
from pulpbot.game.state import Game
from pulpbot.game.text import dotted, lines, small
from pulpbot.game.turn import Turn
from pulpbot.game.units import MONTH, show_seconds
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.rewards.heroes import HeroAction, living_heroes
from pulpbot.systems.crimefighters.rewards.tables import EXPERIENCE


def until_payday(game: Game) -> int:
    return MONTH - now(game) % MONTH


def _await_payday(game: Game) -> None:
    if not game.all(Payday):
        game.add(Payday(due=now(game) + until_payday(game)))


def _collect(turn: Turn, hero: Character) -> str:
    invested, percent = hero.experience.invested, throw(EXPERIENCE.income, turn.dice).total
    income = invested * percent // 100
    hero.money += income
    return f"Month's end: {hero} collects **${income:,}** ({percent}% of {invested:,} XP) and has ${hero.money:,}."


class Payday(Timer):
    kind = "payday"

    def ring(self, turn: Turn) -> None:
        investors = [hero for hero in living_heroes(turn.game) if hero.experience.invested]
        turn.tell(TABLE, lines(*(_collect(turn, hero) for hero in investors)))
        # Even for the dead, whom the GM may yet bring back.
        if any(hero.experience.invested for hero in turn.game.all(Character)):
            _await_payday(turn.game)

    def screen(self, game: Game) -> tuple[str, str]:
        return "Clock", f"Investments pay in {show_seconds(until_payday(game))}"


class Invest(HeroAction):
    points: int

    def resolve(self, turn: Turn) -> None:
        hero = self.spender(turn, self.points)
        hero.experience.invested += self.points
        _await_payday(turn.game)
        details = dotted(hero.experience.holdings, f"next income in {show_seconds(until_payday(turn.game))}")
        turn.tell(TABLE, lines(f"{hero} invests **{self.points:,} XP**.", small(details)))
