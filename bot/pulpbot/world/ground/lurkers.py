"""Telling the GM when the heroes come upon someone who is still hidden."""

from collections.abc import Sequence

from pulpbot.core.messages import GM
from pulpbot.core.state import Change
from pulpbot.core.turn import Turn
from pulpbot.words.text import lines
from pulpbot.world.ground.ground import ground_of
from pulpbot.world.ground.layout import LaidMap, Layout, awaits_gm, map_ground, standing
from pulpbot.world.ground.model import Point
from pulpbot.world.npcs import reveal_npcs_button

NEAR_FEET = 15
_OPENINGS = {1: "In a hero's line of sight", 2: f"Within {NEAR_FEET} ft of a hero"}


def warn_of_lurkers(turn: Turn, changes: Sequence[Change]) -> None:
    """Once as a line of sight opens, and again as a hero comes near. Not when it is they who have moved."""
    game, stored = turn.game, {change.kind: change.before for change in changes}
    before = stored.get(Layout.kind)
    if not before or LaidMap.kind in stored or (land := map_ground(game)) is None or awaits_gm(game):
        return
    people = standing(game)
    if not (hidden := [(sheet, at) for sheet, at in people if sheet.is_npc and sheet.hidden]):
        return
    heroes = [sheet.id for sheet, _ in people if not sheet.is_npc and sheet.looks != "down"]
    was, now = Layout.model_validate_json(before), game.one(Layout)
    then = ground_of(land.map, was.state)

    def closeness(layout: Layout, at: Point) -> int:
        ground, eyes = land if layout is now else then, filter(None, map(layout.at.get, heroes))
        return max((1 + (ground.feet_between(eye, at) <= NEAR_FEET) for eye in eyes if ground.sees(eye, at)), default=0)

    met = [(each, at) for each, at in hidden if was.at.get(each.id) == at and closeness(now, at) > closeness(was, at)]
    said = (
        f"{opening}: {', '.join(names)}."
        for level, opening in _OPENINGS.items()
        if (names := [f"{each.gm_name} at {land.square(at)}" for each, at in met if closeness(now, at) == level])
    )
    if met:
        turn.tell(GM, lines(*said), reveal_npcs_button([each for each, _ in met]))
