"""Falling, and the skills that break a fall."""

from pulpbot.core.messages import GM
from pulpbot.core.turn import Turn
from pulpbot.dice import throw
from pulpbot.systems.crimefighters.combat.telling import open_harm, secret_harm, tell_health
from pulpbot.systems.crimefighters.figures.movement import MOVEMENT
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.systems.crimefighters.people.rolls import called, dice_for, tell_deed
from pulpbot.words.text import dotted, lines, small
from pulpbot.words.units import parse_feet

_RULE = MOVEMENT.fall


class Fall(CharacterAction):
    height: str
    water: bool = False
    modifier: int = 0
    # None leaves each of these to the sheet, or to the height.
    flips: bool | None = None
    dives: bool | None = None
    lethal: bool | None = None

    def resolve(self, turn: Turn) -> None:
        faller, feet = self.actor_if_any(turn), parse_feet(self.height, "ft")
        skills = self._skills(faller)
        if self.water and "Dives" in skills and feet <= _RULE.safe_dive_feet:
            self._tell(turn, faller, f"dives {feet:,} ft into the water, **unhurt**.")
            return
        full = min(feet // _RULE.feet_per_die, _RULE.most_dice)
        dice = max(0, full - len(skills))
        count = ", ".join([f"{full}d{_RULE.die} for the height", *(f"{skill} -1 die" for skill in skills)])
        damage, rolled = max(0, self.modifier), ""
        if dice:
            result = throw(f"{dice}d{_RULE.die}", dice_for(turn, faller))
            damage = max(0, result.total + self.modifier)
            rolled = f"{result.working}{f' {self.modifier:+}' * bool(self.modifier)} = **{damage}**"
        lethal = feet > _RULE.bruises_up_to_feet if self.lethal is None else self.lethal
        harm = f"**{damage}** {'lethal' if lethal else 'hand-to-hand'} damage" if damage else "**unhurt**"
        was_down = faller is not None and faller.down
        if faller:
            faller.wound(turn, damage, lethal)
        hurt = faller if damage else None
        state = open_harm(hurt, was_down) if hurt else ""
        working = small(dotted(count * bool(skills and full), rolled))
        self._tell(turn, faller, lines(f"falls {feet:,} ft: {harm}.", state, working))
        if hurt:
            tell_health(turn, hurt, secret_harm(hurt))

    def _skills(self, faller: Character | None) -> list[str]:
        """Someone who is already down cannot break a fall."""
        able = faller if faller and not faller.down else None
        return [
            skill
            for skill, typed in (("Flips", self.flips), ("Dives", self.dives))
            if typed or (typed is None and able and able.knows(skill))
        ]

    def _tell(self, turn: Turn, faller: Character | None, deed: str) -> None:
        if faller and faller.hidden:
            turn.tell(GM, f"{faller.gm_name} {deed}")
        else:
            tell_deed(turn, faller, f"{called(turn, faller)} {deed}")
