"""Falling, and the skills that break a fall."""

from typing import Annotated

from pulpbot.core.account import dice_for, does, tell
from pulpbot.core.options import MODIFIER, NAME
from pulpbot.core.turn import Turn
from pulpbot.dice import throw
from pulpbot.systems.crimefighters.figures.movement import MOVEMENT
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.systems.crimefighters.people.outcomes import health_line
from pulpbot.systems.crimefighters.people.rolls import called
from pulpbot.words.text import dotted, small
from pulpbot.words.units import parse_feet

_RULE = MOVEMENT.fall


class Fall(CharacterAction):
    height: Annotated[str, NAME, "In feet, or as 10yd"]
    water: Annotated[bool, "Into water deep enough for a dive"] = False
    modifier: Annotated[int, MODIFIER, "Added to the damage"] = 0
    flips: Annotated[bool | None, "Whether Flips helps (it needs free hands); by the sheet if left out"] = None
    dives: Annotated[bool | None, "Whether Dives helps; by the sheet if left out"] = None
    lethal: Annotated[bool | None, "The kind of wound; lethal above 20 ft if left out"] = None

    def resolve(self, turn: Turn) -> None:
        faller, feet = self.actor_if_any(turn), parse_feet(self.height, "ft")
        who, skills = faller or called(turn, None), self._skills(faller)
        if self.water and "Dives" in skills and feet <= _RULE.safe_dive_feet:
            tell(turn, does(who, f"dives {feet:,} ft into the water, **unhurt**."))
            return
        full = min(feet // _RULE.feet_per_die, _RULE.most_dice)
        dice = max(0, full - len(skills))
        count = ", ".join([f"{full}d{_RULE.die} for the height", *(f"{skill} -1 die" for skill in skills)])
        damage, sums = max(0, self.modifier), ""
        if dice:
            result = throw(f"{dice}d{_RULE.die}", dice_for(turn, faller))
            damage = max(0, result.total + self.modifier)
            sums = f"{result.working}{f' {self.modifier:+}' * bool(self.modifier)} = **{damage}**"
        lethal = feet > _RULE.bruises_up_to_feet if self.lethal is None else self.lethal
        harm = f"**{damage}** {'lethal' if lethal else 'hand-to-hand'} damage" if damage else "**unhurt**"
        was_down = faller is not None and faller.down
        if faller:
            faller.wound(turn, damage, lethal)
        state = health_line(faller, was_down) if faller and damage else ""
        tell(turn, does(who, f"falls {feet:,} ft: {harm}."), state, small(dotted(count * bool(skills and full), sums)))

    def _skills(self, faller: Character | None) -> list[str]:
        """Someone who is already down cannot break a fall."""
        able = faller if faller and not faller.down else None
        return [
            skill
            for skill, typed in (("Flips", self.flips), ("Dives", self.dives))
            if typed or (typed is None and able and able.knows(skill))
        ]
