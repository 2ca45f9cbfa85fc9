"""New investigators, NPCs and monsters."""

from typing import Annotated

from pulpbot.core.action import Action, GMAction
from pulpbot.core.messages import TABLE, Button, Card
from pulpbot.core.options import NAME, Takes
from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.amounts import roll_amount
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.options import CHARACTERISTIC, PERCENT
from pulpbot.systems.cthulhu.sheet import gm_lines, investigator_card
from pulpbot.systems.cthulhu.skills import SKILL_LIST, read_skills
from pulpbot.systems.cthulhu.tables import CORE
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines, listed, one_line
from pulpbot.world.naming import add_hero, add_npcs
from pulpbot.world.npcs import announce_arrival, reveal_npcs_button


def _with_listed(option: int | None, name: str, figures: dict[str, int | str]) -> int | None:
    """A figure may be given as an option or among the skills."""
    if name not in figures:
        return option
    figure = int(figures.pop(name))
    if option not in (None, figure):
        raise Refusal(f"{name} is given as both {option} and {figure}. Keep one.")
    if not figure and name not in ("Sanity", "armour"):
        raise Refusal(f"{name} is at least 1. Leave it out, or write `{name} 1`.")
    return figure


class _NewSheet(Action):
    strength: Annotated[int | None, CHARACTERISTIC, Takes(name="str"), "Strength"] = None
    constitution: Annotated[int | None, CHARACTERISTIC, Takes(name="con"), "Constitution"] = None
    size: Annotated[int | None, CHARACTERISTIC, Takes(name="siz"), "Size"] = None
    intelligence: Annotated[int | None, CHARACTERISTIC, Takes(name="int"), "Intelligence"] = None
    power: Annotated[int | None, CHARACTERISTIC, Takes(name="pow"), "Power"] = None
    dexterity: Annotated[int | None, CHARACTERISTIC, Takes(name="dex"), "Dexterity"] = None
    appearance: Annotated[int | None, CHARACTERISTIC, Takes(name="app"), "Appearance"] = None
    education: Annotated[int | None, CHARACTERISTIC, Takes(name="edu"), "Education"] = None
    # The same, as a button saved by the first release holds them.
    scores: dict[str, int] = {}


def _typed_scores(turn: Turn, sheet: Investigator, new: _NewSheet, figures: dict[str, int | str]) -> dict[str, int]:
    options = {each.name: getattr(new, each.long.lower()) for each in CORE.characteristics} | new.scores
    typed = {name: score for name in sheet.scores if (score := _with_listed(options[name], name, figures))}
    huge = {name for name, score in typed.items() if score > CORE.most_human_score}
    # A monster's scores can be as high, but are seldom all fives.
    all_fives = len(typed) > 2 and not any(score % CORE.roll_multiple for score in typed.values())
    if huge and (not sheet.is_npc or all_fives or huge & {"APP", "EDU"}):
        fifths = " ".join(f"{name.lower()}:{max(1, score // CORE.roll_multiple)}" for name, score in typed.items())
        turn.object(
            "Those look like 7th-edition percentiles. I play the 5th edition, where most people score from 3 to 18. "
            f"Divided by 5, they are `{fifths}`."
        )
    return typed


def _finish(turn: Turn, sheet: Investigator, skills: str, figures: dict[str, int | str], sanity: int | None) -> str:
    """Once the characteristics are known, on which skills rest. Returns the note on how the skills were read."""
    sheet.given_hit_points = _with_listed(sheet.given_hit_points, "HP", figures)
    sheet.armour = _with_listed(sheet.armour or None, "armour", figures) or 0
    sanity = _with_listed(sanity, "Sanity", figures)
    sheet.mind.set_sanity(sheet.roll_against("POW") if sanity is None else sanity)
    derived = {roll: str(sheet.roll_against(name)) for roll, name in CORE.rolls.items()}
    derived |= {"Magic points": str(sheet.magic_points), "Damage bonus": sheet.damage_bonus or "0"}
    for name, figure in figures.items():
        if name not in derived:
            raise Refusal(f"A sheet has no place for {name}. Leave it out of `skills`.")
        if str(figure).lower().replace("none", "0").lstrip("+ ") != derived[name].lstrip("+"):
            source = CORE.rolls.get(name, "STR and SIZ" if name == "Damage bonus" else "POW")
            raise Refusal(f"{name} comes from {source}, and here would be {derived[name]}. Set {source} instead.")
    typed = read_skills(turn, sheet, skills)
    for name, score in typed.scores.items():
        sheet.set_skill(name, score)
        sheet.points_spent[name] = max(0, score - sheet.default_skill(name))
    return typed.note


class CreateInvestigator(_NewSheet):
    name: Annotated[str, NAME, "Their name"]
    sanity: Annotated[int | None, Takes(0, 99), "POW × 5 if left out"] = None
    occupation: Annotated[str, NAME, "Such as priest"] = ""
    ethnicity: Annotated[str, NAME, "A line on the sheet; it changes no number"] = ""
    # Copied from a finished sheet, so they are held to no budget.
    skills: Annotated[str, SKILL_LIST, "From a finished sheet, such as Firearms 50, Notice 45"] = ""

    def resolve(self, turn: Turn) -> None:
        sheet = Investigator(name=self.name, occupation=one_line(self.occupation), ethnicity=one_line(self.ethnicity))
        add_hero(turn, sheet)
        figures = read_skills(turn, sheet, self.skills).figures
        scores = _typed_scores(turn, sheet, self, figures)
        rolls = {
            each.name: roll_amount(each.dice, turn.dice) for each in CORE.characteristics if each.name not in scores
        }
        sheet.scores |= scores | {name: roll.total for name, roll in rolls.items()}
        renamed = _finish(turn, sheet, self.skills, figures, self.sanity)
        card = investigator_card(sheet)
        card = Card(title=card.title, text=lines(card.text, renamed))
        dice = ShowCharacteristicDice(rolls=tuple(f"{name} {roll}" for name, roll in rolls.items()))
        turn.tell(TABLE, card, *([Button(label="The dice", action=dice)] if rolls else []))


class ShowCharacteristicDice(Action):
    rolls: tuple[str, ...]

    def resolve(self, turn: Turn) -> None:
        turn.show(lines(*self.rolls))


class AddCthulhuNPCs(GMAction, _NewSheet):
    name: Annotated[str, NAME, "What the players call them, such as Cultist"]
    hit_points: Annotated[int | None, CHARACTERISTIC, "From CON and SIZ if left out"] = None
    armour: Annotated[int, PERCENT, "Points taken off each hit"] = 0
    skills: Annotated[str, SKILL_LIST, "Any skills, such as Firearms 40, Claw 30"] = ""
    count: Annotated[int, Takes(1, 30), "How many"] = 1
    hidden: Annotated[bool, "Keep them from the players until you reveal them"] = False
    true_name: Annotated[str, NAME, "What they really are, for your eyes only"] = ""

    def resolve(self, turn: Turn) -> None:
        first = Investigator(
            name=self.name, true_name=one_line(self.true_name), given_hit_points=self.hit_points, armour=self.armour
        )
        figures = read_skills(turn, first, self.skills).figures
        first.scores |= _typed_scores(turn, first, self, figures)
        renamed = _finish(turn, first, self.skills, figures, None)
        npcs = [first.model_copy(deep=True) for _ in range(self.count)]
        add_npcs(turn.game, npcs, self.hidden)
        if not self.hidden:
            announce_arrival(turn, npcs)
        alike = f"The same: {listed(npc.gm_name for npc in npcs[1:])}" * (self.count > 1)
        turn.show(
            lines(f"Added {gm_lines(npcs[0])}", renamed, alike), *([reveal_npcs_button(npcs)] if self.hidden else [])
        )
