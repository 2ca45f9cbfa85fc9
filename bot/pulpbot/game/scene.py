"""Something under way, such as a fight, that changes how commands work while it lasts."""

from pulpbot.game.action import Action
from pulpbot.game.messages import Button, Card, Menu
from pulpbot.game.state import Entity, Game
from pulpbot.game.turn import Turn


class Scene(Entity):
    def intercept(self, turn: Turn, action: Action) -> bool:
        """Deal with an action in the scene's own way, or return False to let it resolve as usual."""
        raise NotImplementedError

    def controls(self, game: Game) -> list[Menu | Button]:
        """The public buttons that carry it on from where it is."""
        raise NotImplementedError

    def tracker(self, game: Game) -> Card:
        """What the table can see of it. One message shows this, and is edited whenever it changes."""
        raise NotImplementedError


def resolve(turn: Turn, action: Action) -> None:
    if not any(scene.intercept(turn, action) for scene in turn.game.all(Scene)):
        action.resolve(turn)


def tracker_of(game: Game) -> Card | None:
    return next((scene.tracker(game) for scene in game.all(Scene)), None)
