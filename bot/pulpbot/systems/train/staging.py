"""Setting the scene, and saying who is where."""

from typing import Annotated

from pulpbot.core.action import Action
from pulpbot.core.messages import GM, TABLE
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.train.attempt import target
from pulpbot.systems.train.calling import find_riders
from pulpbot.systems.train.chain import owe, step_button
from pulpbot.systems.train.conditions import Conditions
from pulpbot.systems.train.footing import jolt_dc
from pulpbot.systems.train.options import Gentle, Riders, Speed
from pulpbot.systems.train.rider_action import hold_back, need_aboard, report_skipped
from pulpbot.systems.train.riders import URGENT, WHEREABOUTS, OwedRoll, Place, Rider, riders
from pulpbot.systems.train.scene import TrainAction, TrainScene
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines, listed, mention, small

_NO_SCENE = "No train scene yet. The GM sets one: `/train scene speed:10`."


class SetTrainScene(TrainAction):
    """With nothing given, it only shows the scene."""

    speed: Annotated[Speed, "In mph; a new speed tests everyone on the roof"] = None
    gentle: Gentle = False
    end: Annotated[bool, "The scene is over"] = False

    def resolve(self, turn: Turn) -> None:
        if not (self.typed_conditions or self.end):
            scene = turn.game.one(TrainScene)
            turn.show(scene.status(turn.game, TABLE) if scene.conditions else _NO_SCENE)
        elif turn.has_gm and not turn.is_gm:
            raise Refusal("Only the GM sets the scene. See it with `/train scene`, or try `/train drive speed:20`.")
        elif self.end:
            _end_scene(turn)
        else:
            change_scene(turn, self.conditions(turn.game), self.gentle)


def change_scene(turn: Turn, now: Conditions, gentle: bool) -> None:
    scene = turn.game.one(TrainScene)
    before, scene.conditions = scene.conditions, now
    for roll in turn.game.all(OwedRoll):
        if roll.step in ("Climb back", "Stand up"):
            roll.conditions = now
    if before is None or before.speed == now.speed:
        turn.tell(TABLE, f"The train: {now}")
        return
    only_the_speed = before.model_copy(update={"speed": now.speed}) == now
    change = f"{'speeds up' if now.speed > before.speed else 'slows'} from {before.speed}"
    turn.tell(TABLE, f"The train {change} to {f'**{now.speed} mph**.' if only_the_speed else now}")
    if not gentle:
        at_its_worst = now.model_copy(update={"speed": max(before.speed, now.speed)})
        _call_for_balance(turn, at_its_worst, secret=False)
        _call_for_balance(turn, at_its_worst, secret=True)


def _end_scene(turn: Turn) -> None:
    scene = turn.game.one(TrainScene)
    scene.conditions, scene.has_told_of_flat_feet = None, False
    hurt = listed(
        f"{rider.person(turn.game).gm_name} **{rider.damage}**" for rider in riders(turn.game) if rider.damage
    )
    for rider in turn.game.all(Rider):
        rider.move_to("off", secret=False)
        rider.damage = rider.unseen_damage = 0
        rider.is_left_behind = rider.seen_left_behind = False
    for roll in turn.game.all(OwedRoll):
        turn.game.remove(roll)
    turn.tell(TABLE, "The train scene ends.")
    turn.tell(GM if turn.has_gm else TABLE, hurt and f"Damage taken on the train: {hurt}.")


def _must_balance(game: Game, rider: Rider, secret: bool) -> bool:
    """Those the table believes are on the roof are called in public, and the rest up there in secret."""
    in_view = rider.seen_at == "roof" and not rider.is_hidden(game)
    on_roof = rider.place == "roof" and not in_view if secret else in_view
    can_roll = on_roof and not rider.is_down(game)
    return can_roll and all(roll.step not in URGENT for roll in rider.owed(game, secret))


def _call_for_balance(turn: Turn, conditions: Conditions, secret: bool) -> None:
    game = turn.game
    called = [rider for rider in riders(game) if _must_balance(game, rider, secret)]
    if not called:
        return
    buttons = []
    for rider in called:
        rider.waive(game, secret, "Keep balance")
        roll = OwedRoll(step="Keep balance", conditions=conditions)
        buttons.append(owe(game, rider, roll, secret, f"Balance: {rider.person(game).name}"))
    check = small(target("Balance", jolt_dc(conditions)))
    if secret:
        turn.tell(
            GM, lines(f"Unseen on the roof: {listed(rider.person(game).gm_name for rider in called)}", check), *buttons
        )
        return
    players = tuple(dict.fromkeys(user for rider in called if (user := rider.person(game).owner)))
    unnamed = dict.fromkeys(mention(user) for rider in called if rider.sheet_id and (user := rider.person(game).owner))
    text = lines(f"On the roof: {listed(str(rider.person(game)) for rider in called)}", check, " ".join(unnamed))
    turn.tell(TABLE, text, *buttons, ping=players)


class SetRider(Action):
    """With nothing given, it only shows what is remembered, and any roll that is owed."""

    who: Riders = None
    place: Annotated[Place | None, "Those on the roof are tested when the speed changes"] = None
    bonuses: dict[str, int] = {}
    forget: Annotated[bool, "Forget every bonus given before"] = False
    secret: Annotated[bool, "GM: the table does not learn the new place"] = False

    def resolve(self, turn: Turn) -> None:
        if self.secret:
            turn.need_gm_seat()
        for rider in find_riders(turn, self.who):
            self._set(turn, rider)

    def _set(self, turn: Turn, rider: Rider) -> None:
        game = turn.game
        if self.place and turn.has_gm and not turn.is_gm:
            rider.need_able(turn)
        if self.place and hold_back(turn, rider, rider.owed(game, secret=False)):
            return
        if self.place in ("roof", "inside"):
            need_aboard(turn, rider)
        rider.bonuses = ({} if self.forget else rider.bonuses) | self.bonuses
        if not rider.id and (self.bonuses or self.place):
            game.add(rider)
        if self.place:
            self._move(turn, rider, self.place)
        name, place = (rider.person(game).gm_name, rider.place) if turn.is_gm else (rider.person(game), rider.seen_at)
        bonuses = rider.listed_bonuses or small("No bonuses yet. Try `/train rider balance:4 climb:2 jump:2 reflex:3`.")
        buttons = map(step_button, rider.known_to_owe(game, secrets_too=turn.is_gm))
        turn.show(lines(f"**{name}** is {WHEREABOUTS[place]}.", rider.state(game, turn.is_gm), bonuses), *buttons)

    def _move(self, turn: Turn, rider: Rider, place: Place) -> None:
        secret = self.secret or rider.is_hidden(turn.game)
        rider.move_to(place, secret)
        report_skipped(turn, rider, rider.owed(turn.game, secret))
        rider.waive(turn.game, secret)
        if not secret:
            turn.tell(TABLE, f"{rider.person(turn.game)} is {WHEREABOUTS[place]}.")
