"""The scene that is under way, and the commands that go by its conditions."""

from typing import Annotated, ClassVar

from pulpbot.core.action import Action
from pulpbot.core.activity import Activity
from pulpbot.core.messages import GM, Audience, Button, Card, Menu, player
from pulpbot.core.state import Game
from pulpbot.systems.train.chain import step_button
from pulpbot.systems.train.conditions import Conditions
from pulpbot.systems.train.options import Speed
from pulpbot.systems.train.riders import UNNAMED, WHEREABOUTS, Place, Rider, in_view, riders
from pulpbot.systems.train.tables import Roof, Weather
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines, listed


class TrainScene(Activity):
    kind = "train_scene"

    conditions: Conditions | None = None
    has_told_of_flat_feet: bool = False

    def is_under_way(self, game: Game) -> bool:
        return self.conditions is not None

    def status(self, game: Game, reader: Audience) -> Card:
        if reader == GM:
            rows = [screen[1] for rider in riders(game) if (screen := rider.screen(game))]
        else:
            rows = [
                f"{WHEREABOUTS[place].capitalize()}: {names}"
                for place in ("roof", "inside")
                if (names := listed(str(each.person(game)) for each in in_view(game) if each.seen_at == place))
            ]
        return Card(text=lines(f"The train: {self.conditions}", *rows))

    def choices(self, game: Game, reader: Audience) -> list[Menu | Button]:
        """The rolls that are owed, and then the free moves of the reader's own riders."""
        known = riders(game) if reader == GM else in_view(game)
        owed: list[Menu | Button] = [
            step_button(roll, f"{roll.step}: {rider.person(game).name}")
            for rider in known
            if reader.user_id in (None, rider.person(game).owner)
            for roll in rider.known_to_owe(game, secrets_too=reader == GM)
        ]
        own = [rider for rider in known if reader == _played_by(game, rider)]
        if reader.user_id and not own:
            # They become a rider with their first move.
            own = [Rider(name=UNNAMED, owner=reader.user_id)]
        return owed + [move for rider in own for move in _free_moves(game, rider, secrets_too=reader == GM)]

    def awaited(self, game: Game) -> list[Audience]:
        owing = (rider for rider in in_view(game) if any(roll.is_forced for roll in rider.owed(game, secret=False)))
        return list(dict.fromkeys(_played_by(game, rider) for rider in owing))

    def screen(self, game: Game) -> tuple[str, str] | None:
        return ("Train", str(self.conditions)) if self.conditions else None


def _played_by(game: Game, rider: Rider) -> Audience:
    owner = rider.person(game).owner
    return player(owner) if owner else GM


def _free_moves(game: Game, rider: Rider, secrets_too: bool) -> list[Button]:
    """None for someone who is down, or has a roll to make first."""
    if rider.is_down(game) or any(roll.is_forced for roll in rider.known_to_owe(game, secrets_too)):
        return []
    place, person = rider.place if secrets_too else rider.seen_at, rider.person(game)
    # A player with no sheet is known by who they are, and not by a name.
    who = None if person is rider and rider.owner else person.name
    fields = {"who": who, "secret": place != rider.seen_at}
    moves = (move for move in Action.kinds.values() if issubclass(move, TrainAction) and place in move.offered_at)
    return [
        Button(label=f"{move.label}: {who}" if who else move.label, action=move.model_validate(fields))
        for move in sorted(moves, key=lambda move: move.label)
    ]


class TrainAction(Action):
    """Whatever is typed counts for this command alone; the scene fills in the rest."""

    # What a rider is offered it as, with nothing typed, and in which places.
    label: ClassVar[str] = ""
    offered_at: ClassVar[tuple[Place, ...]] = ()

    speed: Annotated[Speed, "The train's, in mph; the scene's if left out"] = None
    roof: Annotated[Roof | None, "Freight cars are flat, passenger cars vaulted"] = None
    weather: Annotated[Weather | None, "Rain or snow"] = None
    wind: Annotated[Speed, "In mph"] = None

    @property
    def typed_conditions(self) -> dict[str, object]:
        return self.model_dump(include=set(Conditions.model_fields), exclude_none=True)

    def conditions(self, game: Game) -> Conditions:
        scene = game.one(TrainScene).conditions
        if scene is None and self.speed is None:
            raise Refusal("How fast is the train? Add `speed:10`, or the GM sets it once: `/train scene speed:10`.")
        return Conditions.model_validate(dict(scene or {}) | self.typed_conditions)
