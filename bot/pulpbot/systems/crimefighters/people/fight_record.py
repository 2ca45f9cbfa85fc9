"""How a fight ended, kept until experience is awarded for it."""

from typing import Literal

from pulpbot.core.state import Entity, Stored

Fate = Literal["killed", "captured", "escaped"]


class Foe(Stored):
    """A copy, since the GM may clear the NPC away before the award."""

    character_id: int
    name: str
    # Secret, as is whether he was killed or only knocked out.
    hit_points: int
    fate: Fate
    # The heroes who hurt or held him.
    overcome_by: list[int] = []
    # An ally or bystander, who counts only towards negative experience.
    innocent: bool = False


class FightRecord(Entity):
    kind = "fight_record"

    heroes: list[int]
    foes: list[Foe]
