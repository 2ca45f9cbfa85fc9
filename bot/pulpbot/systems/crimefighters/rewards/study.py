"""Studying in a far country for a mysterious power."""

from typing import Annotated

from pulpbot.core.account import figures, tell
from pulpbot.core.chance import Chance
from pulpbot.core.messages import GM, TABLE
from pulpbot.core.options import MODIFIER, WORDS, Takes, from_names
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.figures.basics import CHARACTERS
from pulpbot.systems.crimefighters.figures.rewards import EXPERIENCE
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.heroes import HeroAction
from pulpbot.systems.crimefighters.people.person import POWER_NAMES
from pulpbot.systems.crimefighters.people.waits import show_wait
from pulpbot.words.text import dotted, lines, small
from pulpbot.words.units import parse_seconds, show_seconds
from pulpbot.world.clock import Timer, now
from pulpbot.world.options import Who


def study_chance(hero: Character) -> Chance:
    studied = hero.experience.studied
    return Chance(f"{studied:,} XP of study gives", studied // EXPERIENCE.study_per_percent)


class Journey(Timer):
    kind = "journey"

    hero: int
    # Empty leaves it to the dice.
    power: str = ""
    modifier: int = 0

    def ring(self, turn: Turn) -> None:
        hero = turn.game.get(Character, self.hero)
        if hero is None or not hero.in_play:
            return
        has_learned, sums = study_chance(hero).plus("modifier", self.modifier).roll(turn.dice)
        hero.experience.studied = 0
        outcome = "**no power**"
        if has_learned:
            unknown = [power for power in CHARACTERS.powers if power != hero.power]
            hero.power = self.power or unknown[turn.dice.roll(len(unknown)) - 1]
            outcome = f"the power of **{hero.power}**"
            turn.tell(GM, f"Roll {hero}'s luck each adventure with `/luck roll`." * (hero.power == "Luck"))
        tell(turn, figures(hero, lines(f"{hero} returns from study with {outcome}.", small(sums))))

    def screen(self, game: Game) -> tuple[str, str]:
        return "Study", f"{game.get(Character, self.hero)} returns in {show_wait(game, self.due)}"


def _journeys(game: Game, hero: Character) -> list[Journey]:
    return [journey for journey in game.all(Journey) if journey.hero == hero.id]


def is_away(game: Game, hero: Character) -> bool:
    return bool(_journeys(game, hero))


class Study(HeroAction):
    points: Annotated[int, Takes(1, 100_000), "How much experience"]

    def resolve(self, turn: Turn) -> None:
        self.able_actor(turn)
        hero = self.spender(turn, self.points)
        hero.experience.studied += self.points
        turn.tell(
            TABLE,
            lines(
                f"{hero} puts {self.points:,} XP towards a power, for a **{study_chance(hero).total}%** chance.",
                f"A sheet holds one power, so a new one would replace {hero.power}." * bool(hero.power),
                small(dotted(hero.experience.holdings, "the GM sends you off with `/xp journey`")),
            ),
        )


class StartJourney(HeroAction):
    """With no time, the study is over and is rolled for now. A second journey takes the place of the first."""

    gm_only = True

    who: Annotated[Who, "Which hero"] = None
    time: Annotated[str | None, WORDS, "How long, such as 6 months; rolled for at once if left out"] = None
    power: Annotated[str | None, from_names(POWER_NAMES), "The one they seek; by the dice if left out"] = None
    modifier: Annotated[int, MODIFIER, "Anything that shifts the chance"] = 0

    def resolve(self, turn: Turn) -> None:
        hero = self.hero(turn)
        hero.need_able(turn)
        if study_chance(hero).total + self.modifier <= 0:
            turn.object(f"{hero} has no chance of a power yet. Put experience in first: `/xp study points:100`.")
        seconds = parse_seconds(self.time) if self.time else 0
        journey = Journey(hero=hero.id, due=now(turn.game) + seconds, modifier=self.modifier)
        for earlier in _journeys(turn.game, hero):
            journey.power, journey.modifier = earlier.power, self.modifier or earlier.modifier
            turn.game.remove(earlier)
        if self.power:
            journey.power = POWER_NAMES.pick(self.power, "power")
        if seconds:
            turn.game.add(journey)
            news = f"{hero} leaves to study for **{show_seconds(seconds)}**, and earns no experience there."
            tell(turn, figures(hero, news))
        else:
            journey.ring(turn)
