"""Setting the scene, and saying who is where."""

from pulpbot.core.action import Action
from pulpbot.core.messages import GM, TABLE
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.train.attempt import target
from pulpbot.systems.train.calling import find_riders
from pulpbot.systems.train.chain import hold_back, need_aboard, owe, report_skipped, step_button
from pulpbot.systems.train.footing import jolt_dc
from pulpbot.systems.train.riders import WHEREABOUTS, OwedRoll, Place, Rider, riders
from pulpbot.systems.train.scene import Conditions, TrainAction, TrainScene
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines, listed, mention, small


class SetTrainScene(TrainAction):
    """With nothing given, it only shows the scene."""

    gentle: bool = False
    end: bool = False

    def resolve(self, turn: Turn) -> None:
        if not (self.typed_conditions or self.end):
            turn.show(_view(turn))
        elif turn.has_gm and not turn.is_gm:
            raise Refusal("Only the GM sets the scene. See it with `/train scene`, or try `/train drive speed:20`.")
        elif self.end:
            _end_scene(turn)
        else:
            change_scene(turn, self.conditions(turn.game), self.gentle)


def _view(turn: Turn) -> str:
    game, conditions = turn.game, turn.game.one(TrainScene).conditions
    if conditions is None:
        return "No train scene yet. The GM sets one: `/train scene speed:10`."
    in_view = [rider for rider in riders(game) if not rider.is_hidden(game)]
    aboard = {
        WHEREABOUTS[place].capitalize(): listed(rider.public_name(game) for rider in in_view if rider.seen_at == place)
        for place in ("roof", "inside")
    }
    return lines(f"The train: {conditions}", *(f"{where}: {names}" for where, names in aboard.items() if names))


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
    hurt = listed(f"{rider.gm_name(turn.game)} **{rider.damage}**" for rider in riders(turn.game) if rider.damage)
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
    return can_roll and all(roll.step in ("Stand up", "Keep balance") for roll in rider.owed(game, secret))


def _call_for_balance(turn: Turn, conditions: Conditions, secret: bool) -> None:
    game = turn.game
    called = [rider for rider in riders(game) if _must_balance(game, rider, secret)]
    if not called:
        return
    buttons = []
    for rider in called:
        for earlier in rider.owed(game, secret):
            if earlier.step == "Keep balance":
                game.remove(earlier)
        roll = OwedRoll(step="Keep balance", conditions=conditions)
        buttons.append(owe(game, rider, roll, secret, f"Balance: {rider.plain_name(game)}"))
    check = small(target("Balance", jolt_dc(conditions)))
    if secret:
        turn.tell(GM, lines(f"Unseen on the roof: {listed(rider.gm_name(game) for rider in called)}", check), *buttons)
        return
    players = tuple(dict.fromkeys(user for rider in called if (user := rider.player(game))))
    unnamed = dict.fromkeys(mention(user) for rider in called if rider.sheet_id and (user := rider.player(game)))
    text = lines(f"On the roof: {listed(rider.public_name(game) for rider in called)}", check, " ".join(unnamed))
    turn.tell(TABLE, text, *buttons, ping=players)


class SetRider(Action):
    """With nothing given, it only shows what is remembered, and any roll that is owed."""

    who: str | None = None
    place: Place | None = None
    bonuses: dict[str, int] = {}
    forget: bool = False
    secret: bool = False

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
        name, place = (rider.gm_name(game), rider.place) if turn.is_gm else (rider.public_name(game), rider.seen_at)
        bonuses = rider.listed_bonuses or small("No bonuses yet. Try `/train rider balance:4 climb:2 jump:2 reflex:3`.")
        owed = rider.owed(game, secret=False) + (rider.owed(game, secret=True) if turn.is_gm else [])
        turn.show(
            lines(f"**{name}** is {WHEREABOUTS[place]}.", rider.state(game, turn.is_gm), bonuses),
            *map(step_button, owed),
        )

    def _move(self, turn: Turn, rider: Rider, place: Place) -> None:
        secret = self.secret or rider.is_hidden(turn.game)
        rider.move_to(place, secret)
        report_skipped(turn, rider, rider.owed(turn.game, secret))
        for roll in rider.owed(turn.game, secret):
            turn.game.remove(roll)
        if not secret:
            turn.tell(TABLE, f"{rider.public_name(turn.game)} is {WHEREABOUTS[place]}.")
