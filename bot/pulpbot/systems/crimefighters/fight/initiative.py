"""Who gets the jump on whom. It is rolled once, and the slower side starts that many seconds late."""

from pulpbot.core.account import secret, tell
from pulpbot.core.chance import Chance
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.fight.state import Fight, Side
from pulpbot.systems.crimefighters.figures.basics import COMBAT
from pulpbot.words.text import dotted, small


def _initiative(turn: Turn, fight: Fight, side: Side, sides: list[Side]) -> Chance:
    rules = COMBAT.initiative
    if side in fight.prepared and any(other not in fight.prepared for other in sides):
        score = Chance("prepared", rules.prepared)
    else:
        score = Chance("rolled", turn.dice.roll(rules.die))
    surprises = any(other != side for other in fight.surprised)
    members = [character for character, fighter in fight.in_sight(turn.game) if fighter.side == side]
    foresight = any(character.power == "Foresight" for character in members)
    return score.plus("surprise", rules.surprise, surprises).plus("Foresight", rules.foresight, foresight)


def _shown(side: Side, score: Chance) -> str:
    return f"{side} {score.items}" + (f" = {score.total}" if score.modifiers else "")


def roll_initiative(turn: Turn, fight: Fight) -> None:
    """The table hears only the heroes' own score."""
    sides: list[Side] = ["heroes", "foes"]
    if any(fighter.side == "others" for _, fighter in fight.in_sight(turn.game)):
        sides.append("others")
    scores = {side: _initiative(turn, fight, side, sides) for side in sides}
    best = max(score.total for score in scores.values())
    fight.lag = {side: best - score.total for side, score in scores.items()}
    for fighter in fight.fighters.values():
        fighter.ready_at = fight.lag.get(fighter.side, 0) + 1
    # Prepared heroes roll only if their foes are prepared too, so their score would say which.
    own = "heroes prepared" if "heroes" in fight.prepared else _shown("heroes", scores["heroes"])
    everyone = dotted(*(_shown(side, score) for side, score in scores.items()))
    tell(turn, secret(small(f"Initiative: {everyone}"), instead=small(f"Initiative: {own}")))
