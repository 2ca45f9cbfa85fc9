"""The fight's timeline."""

from pulpbot.game.action import Action
from pulpbot.game.text import lines
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.fight.history import WORDS, as_seen
from pulpbot.systems.crimefighters.fight.state import current_fight


class ShowTimeline(Action):
    def resolve(self, turn: Turn) -> None:
        rows = [
            f"**{character}** "
            + ", ".join(WORDS.get(letter, "idle") for letter in as_seen(fighter.history).lstrip("."))
            for character, fighter in current_fight(turn.game).in_sight(turn.game)
        ]
        turn.show(lines("Lately, second by second:", *rows))
