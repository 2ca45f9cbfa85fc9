"""New investigators, NPCs and monsters."""

from pulpbot.game.action import Action, GMAction
from pulpbot.game.messages import TABLE, Button, Card
from pulpbot.game.naming import add_hero, add_npcs
from pulpbot.game.roster import announce_arrival, reveal_npcs_button
from pulpbot.game.text import lines, listed, one_line
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.amounts import roll_amount
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.sheet import gm_lines, investigator_card
from pulpbot.systems.cthulhu.skills import read_skills, renamings
from pulpbot.systems.cthulhu.tables import CORE


def _finish(sheet: Investigator, skills: str, sanity: int | None = None) -> str:
    """Returns a note of any skills that went under another name."""
    sheet.mind.sanity = min(sheet.roll_against("POW") if sanity is None else sanity, sheet.mind.most_sanity)
    scores, renamed = read_skills(sheet, skills), renamings(sheet, skills)
    for name, score in scores.items():
        sheet.set_skill(name, score)
        sheet.points_spent[name] = max(0, score - sheet.default_skill(name))
    return renamed


class CreateInvestigator(Action):
    name: str
    # Any that are missing are rolled.
    scores: dict[str, int] = {}
    sanity: int | None = None
    occupation: str = ""
    ethnicity: str = ""
    # Copied from a finished sheet, so they are held to no budget.
    skills: str = ""

    def resolve(self, turn: Turn) -> None:
        sheet = Investigator(name=self.name, occupation=one_line(self.occupation), ethnicity=one_line(self.ethnicity))
        add_hero(turn, sheet)
        rolls = {
            each.name: roll_amount(each.dice, turn.dice)
            for each in CORE.characteristics
            if each.name not in self.scores
        }
        sheet.scores |= self.scores | {name: roll.total for name, roll in rolls.items()}
        renamed = _finish(sheet, self.skills, self.sanity)
        card = investigator_card(sheet)
        card = Card(title=card.title, text=lines(card.text, renamed))
        dice = ShowCharacteristicDice(rolls=tuple(f"{name} {roll}" for name, roll in rolls.items()))
        turn.tell(TABLE, card, *([Button(label="The dice", action=dice)] if rolls else []))


class ShowCharacteristicDice(Action):
    rolls: tuple[str, ...]

    def resolve(self, turn: Turn) -> None:
        turn.show(lines(*self.rolls))


class AddCthulhuNPCs(GMAction):
    name: str
    scores: dict[str, int] = {}
    hit_points: int | None = None
    armour: int = 0
    skills: str = ""
    count: int = 1
    hidden: bool = False
    true_name: str = ""

    def resolve(self, turn: Turn) -> None:
        first = Investigator(
            name=self.name, true_name=one_line(self.true_name), given_hit_points=self.hit_points, armour=self.armour
        )
        first.scores |= self.scores
        renamed = _finish(first, self.skills)
        npcs = [first.model_copy(deep=True) for _ in range(self.count)]
        add_npcs(turn.game, npcs, self.hidden)
        if not self.hidden:
            announce_arrival(turn, npcs)
        alike = f"The same: {listed(npc.gm_name for npc in npcs[1:])}" * (self.count > 1)
        turn.show(
            lines(f"Added {gm_lines(npcs[0])}", renamed, alike), *([reveal_npcs_button(npcs)] if self.hidden else [])
        )
