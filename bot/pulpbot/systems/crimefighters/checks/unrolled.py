"""Skills that need no roll, and what they come to for one character."""

from pulpbot.systems.crimefighters.checks.building import chemical_terms
from pulpbot.systems.crimefighters.figures.checks import FIGURES
from pulpbot.systems.crimefighters.figures.summaries import skill_summary
from pulpbot.systems.crimefighters.movement.body import Body
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.text import counted, lines, small


def _own_figure(skill: str, actor: Character) -> str:
    power = actor.score("physical_power")
    if skill == "Hand Over Hand":
        each = FIGURES.hand_over_hand_feet_per_power
        return f"Up to **{power * each} ft** (Physical Power {power} × {each})"
    if skill == "Catches":
        each = FIGURES.catch_pounds_per_power
        return f"Up to **{power * each} lb** (Physical Power {power} × {each})"
    if skill == "Aerials":
        body = Body.of(actor)
        return f"Up to **{body.spring} ft** high and **{body.leap} ft** forward or back"
    return ""


def what_it_does(skill: str, actor: Character | None, level: int | None) -> str:
    """Without the actor's own figure for anyone who has no sheet."""
    figure = _own_figure(skill, actor) if actor else ""
    if skill == "Chemical" and level:
        dollars, days = chemical_terms(level)
        figure = f"Level {level} takes **${dollars:,}** and **{counted(days, 'day')}**"
    return lines(figure, small(skill_summary(skill)))
