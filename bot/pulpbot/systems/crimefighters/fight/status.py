"""`/fight status`."""

from pulpbot.core.action import Action
from pulpbot.core.messages import Button
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.fight.actions import gm_buttons, player_controls
from pulpbot.systems.crimefighters.fight.joining import joining_menus
from pulpbot.systems.crimefighters.fight.state import current_fight
from pulpbot.systems.crimefighters.fight.timeline import ShowTimeline
from pulpbot.systems.crimefighters.fight.tracker import gm_tracker, public_tracker


class ShowFight(Action):
    def resolve(self, turn: Turn) -> None:
        game, fight = turn.game, current_fight(turn.game)
        timeline = Button(label="Timeline", action=ShowTimeline())
        if turn.is_gm:
            turn.show(gm_tracker(game, fight), *joining_menus(game, fight), *gm_buttons(game, fight), timeline)
        else:
            turn.show(public_tracker(game, fight), *player_controls(game, fight), timeline)
