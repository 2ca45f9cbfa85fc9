"""The income that invested experience brings at the end of each game month."""

from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.dice import throw
from pulpbot.systems.crimefighters.figures.rewards import EXPERIENCE
from pulpbot.systems.crimefighters.people.person import Person
from pulpbot.systems.crimefighters.people.waits import show_wait
from pulpbot.words.text import lines
from pulpbot.words.units import MONTH
from pulpbot.world.clock import Effort, Living, Recap, Timer, now


def next_payday(game: Game) -> int:
    return (now(game) // MONTH + 1) * MONTH


def _dividends(game: Game) -> "Dividends":
    return next(iter(game.all(Dividends)), None) or game.add(Dividends())


def await_payday(game: Game) -> None:
    # The clock asks for a recap only from what was there when it started.
    _dividends(game)
    if not game.all(Payday):
        game.add(Payday(due=next_payday(game)))


def _income(hero: Person, percents: list[int]) -> str:
    invested = hero.experience.invested
    total = sum(invested * percent // 100 for percent in percents)
    low, high = min(percents), max(percents)
    when = "Month's end" if len(percents) == 1 else f"Over {len(percents)} months"
    rate = f"{low}%" if low == high else f"{low}-{high}%"
    each = " a month" * (len(percents) > 1)
    return f"{when}: {hero} collects **${total:,}** ({rate} of {invested:,} XP{each}) and has ${hero.money:,}."


class Dividends(Living):
    """What the paydays in one stretch of time came to, so that a year is a line for each hero."""

    kind = "dividends"

    # By hero's id.
    percents: dict[int, list[int]] = {}
    told: dict[int, str] = {}

    def pay(self, turn: Turn, hero: Person) -> None:
        percent = throw(EXPERIENCE.income, turn.dice).total
        hero.money += hero.experience.invested * percent // 100
        self.percents.setdefault(hero.id, []).append(percent)
        self.told[hero.id] = _income(hero, self.percents[hero.id])

    def live(self, turn: Turn, seconds: int, activity: Effort) -> None:
        """Only a payday pays."""

    def recap(self) -> Recap:
        told, self.percents, self.told = self.told, {}, {}
        return Recap(public=lines(*told.values()))


class Payday(Timer):
    kind = "payday"

    def ring(self, turn: Turn) -> None:
        investors = [hero for hero in turn.game.all(Person) if hero.experience.invested]
        for hero in investors:
            if hero.in_play:
                _dividends(turn.game).pay(turn, hero)
        # Even for the dead, whom the GM may yet bring back.
        if investors:
            await_payday(turn.game)

    def screen(self, game: Game) -> tuple[str, str]:
        return "Clock", f"Investments pay in {show_wait(game, self.due)}"
