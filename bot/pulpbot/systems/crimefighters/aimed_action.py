"""The options that shots and throws have in common."""

from pulpbot.game.units import parse_feet
from pulpbot.systems.crimefighters.aim import Conditions
from pulpbot.systems.crimefighters.character import CharacterAction
from pulpbot.systems.crimefighters.tables import Concealment, Cover, Hand


class AimedAction(CharacterAction):
    """None is an option that was left out."""

    target: str | None = None
    range: str | None = None
    cover: Cover | None = None
    concealment: Concealment | None = None
    moving: bool | None = None
    target_moving: bool | None = None
    prone: bool | None = None
    scope: int | None = None
    hand: Hand | None = None
    accuracy: int | None = None
    modifier: int | None = None

    def conditions(self) -> Conditions:
        """Only what was given counts as set, so that in a fight the rest can come from the scene."""
        given = {name: value for name, value in self if name in Conditions.model_fields and value is not None}
        return Conditions.model_validate(given | ({"feet": parse_feet(self.range, "yd")} if self.range else {}))
