"""Telling a rider's result, and leading on to the next roll with a button."""

from dataclasses import replace
from typing import ClassVar

from pulpbot.core.action import Action
from pulpbot.core.messages import GM, TABLE, Blank, Button, Card, Form
from pulpbot.core.revealing import Reveal
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.train import falls, footing
from pulpbot.systems.train.attempt import BEST_BONUS, Attempt, Result
from pulpbot.systems.train.calling import find_riders
from pulpbot.systems.train.riders import OwedRoll, Place, Rider, Step
from pulpbot.systems.train.scene import TrainAction, TrainScene
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines, listed, small
from pulpbot.world.settables import Settable

_SKILL_FOR: dict[Step, str] = {
    "Reflex save": "Reflex",
    "Climb back": "Climb",
    "Fall": "Reflex",
    "Stand up": "Balance",
    "Keep balance": "Balance",
}


class RiderAction(TrainAction):
    # How many it takes.
    hands: ClassVar[int] = 0
    legs: ClassVar[int] = 0
    # A player who owes one of these must roll it first, whether or not this would change their footing.
    waits_for: ClassVar[tuple[Step, ...]] = ("Reflex save", "Climb back", "Fall")
    # It changes the train, so several cannot each do it.
    is_for_one: ClassVar[bool] = False

    who: str | None = None
    bonus: int | None = None
    modifier: int = 0
    secret: bool = False

    def resolve(self, turn: Turn) -> None:
        if self.secret:
            turn.need_gm()
        group = find_riders(turn, self.who)
        if self.is_for_one and len(group) > 1:
            raise Refusal(f"That is a job for one. Name them, as in `who:{group[0].plain_name(turn.game)}`.")
        for rider in self.able_ones(turn, group):
            self._roll_for(turn, rider, in_a_group=len(group) > 1)

    def able_ones(self, turn: Turn, group: list[Rider]) -> list[Rider]:
        """A group goes on without those who can do nothing, or have been left behind."""
        able = [rider for rider in group if not (rider.incapacity(turn.game) or self.is_too_far(rider))] or group
        for rider in able:
            rider.need_able(turn, self.hands, self.legs)
        return able

    def is_too_far(self, rider: Rider) -> bool:
        return rider.seen_left_behind

    def _roll_for(self, turn: Turn, rider: Rider, in_a_group: bool) -> None:
        # A roll with a speed of its own, or with no scene, stands alone and is always made.
        in_scene = self.speed is None and turn.game.one(TrainScene).conditions is not None
        first = [
            roll for roll in rider.owed(turn.game, secret=False) if self.skips(roll) or roll.step in self.waits_for
        ]
        if in_scene and hold_back(turn, rider, first):
            return
        secret = self.secret or rider.is_hidden(turn.game)
        attempt = Attempt(turn, rider, secret, self.modifier, bonus=self.bonus, in_a_group=in_a_group)
        if (in_scene or self.is_for_one) and self.needs_to_be_aboard(attempt):
            need_aboard(turn, rider)
        result = self.play(attempt)
        skipped = [roll for roll in rider.owed(turn.game, secret) if self.skips(roll) and result.overtakes(roll)]
        instead = f"This takes the place of {_steps(skipped)}." if skipped else ""
        notes = (self._how_they_came_aboard(attempt, result, in_scene), instead, result.note)
        conclude(attempt, replace(result, note=" ".join(filter(None, notes))))
        if not attempt.secret:
            report_skipped(turn, rider, skipped)
        self.follow_up(attempt, result)

    def skips(self, owed: OwedRoll) -> bool:
        """Whether this may move the rider on without rolling that step."""
        return False

    def needs_to_be_aboard(self, attempt: Attempt) -> bool:
        return True

    def _how_they_came_aboard(self, attempt: Attempt, result: Result, in_scene: bool) -> str:
        rider = attempt.rider
        if not self.needs_to_be_aboard(attempt):
            return ""
        if rider.is_left_behind if attempt.secret else rider.seen_left_behind:
            return "Was **off the train**, and has not boarded since."
        is_new = (rider.place if attempt.secret else rider.seen_at) == "off"
        return "Taken to be aboard already." if in_scene and is_new and result.place else ""

    def play(self, attempt: Attempt) -> Result:
        raise NotImplementedError

    def follow_up(self, attempt: Attempt, result: Result) -> None:
        """Whatever the result does to anyone but the rider."""


class TakeTrainStep(Action):
    roll_id: int
    typed_bonus: str | None = None

    def resolve(self, turn: Turn) -> None:
        owed = turn.game.get(OwedRoll, self.roll_id)
        rider = owed and turn.game.get(Rider, owed.rider_id)
        if not owed or not rider or not rider.is_present(turn.game) or (owed.secret and not turn.is_gm):
            raise Refusal("That roll has been made, or is no longer needed.")
        if not turn.is_gm and rider.player(turn.game) != turn.caller.user_id:
            raise Refusal(f"That roll is for {rider.public_name(turn.game)}, or the GM.")
        attempt = Attempt(turn, rider, owed.secret or rider.is_hidden(turn.game))
        skill = _SKILL_FOR[owed.step]
        if owed.step == "Stand up" or (owed.step == "Keep balance" and attempt.is_helpless):
            rider.need_able(turn, legs=int(owed.step == "Stand up"))
        if self.typed_bonus is not None:
            attempt.given[skill] = int(Settable(skill, 0, int, -BEST_BONUS, BEST_BONUS).read(self.typed_bonus))
        if attempt.knows(skill) or attempt.is_helpless or (owed.step, owed.place) == ("Stand up", "inside"):
            turn.game.remove(owed)
            conclude(attempt, _take(attempt, owed))
        else:
            blank = Blank(field="typed_bonus", label=f"{skill} bonus (asked only once)", example="+3", length=10)
            turn.ask(Form(label=f"{owed.step}: {rider.plain_name(turn.game)}", action=self, blanks=(blank,)))


class RevealRide(Reveal):
    """The table also learns where the roll left the rider, and so whom a change of speed calls on."""

    rider_id: int
    place: Place | None
    open_moves: int
    damage: int = 0

    def resolve(self, turn: Turn) -> None:
        rider = turn.game.get(Rider, self.rider_id)
        if rider:
            rider.unseen_damage = max(0, rider.unseen_damage - self.damage)
        if rider and self.place and rider.open_moves == self.open_moves and not rider.is_hidden(turn.game):
            rider.show_at(self.place)
            for overtaken in rider.owed(turn.game, secret=False):
                turn.game.remove(overtaken)
        super().resolve(turn)


def _take(attempt: Attempt, owed: OwedRoll) -> Result:
    match owed.step:
        case "Reflex save":
            return falls.catch_hold(attempt, owed.conditions, owed.place)
        case "Climb back":
            return falls.climb_back(attempt, owed.conditions, owed.place)
        case "Fall" if owed.drop:
            return falls.hit_the_roof(attempt, owed.drop)
        case "Fall":
            return falls.hit_the_ground(attempt, owed.conditions, owed.place)
        case "Stand up" if owed.place == "inside":
            return Result("**stands up**.", place="inside")
        case "Stand up":
            return footing.stand_up(attempt, owed.conditions)
        case "Keep balance":
            return footing.ride_out_jolt(attempt, owed.conditions)


def owe(game: Game, rider: Rider, roll: OwedRoll, secret: bool, label: str = "") -> Button:
    roll.rider_id, roll.secret = rider.id, secret
    return step_button(game.add(roll), label)


def step_button(roll: OwedRoll, label: str = "") -> Button:
    return Button(label=label or roll.step, action=TakeTrainStep(roll_id=roll.id), style="main")


def _steps(rolls: list[OwedRoll]) -> str:
    return listed(f"“{roll.step}”" for roll in rolls)


def hold_back(turn: Turn, rider: Rider, skipped: list[OwedRoll]) -> bool:
    """A player cannot walk out of a fall, and is handed its button again. The GM can move anyone."""
    urgent = [roll for roll in skipped if roll.is_urgent]
    if not urgent or turn.is_gm or not turn.has_gm:
        return False
    reminder = f"{rider.public_name(turn.game)} must roll {_steps(urgent)} first."
    turn.show(lines(reminder, small("Only the GM can waive it.")), *map(step_button, urgent))
    return True


def need_aboard(turn: Turn, rider: Rider) -> None:
    if rider.seen_left_behind and turn.has_gm and not turn.is_gm and turn.game.one(TrainScene).conditions:
        raise Refusal(f"{rider.public_name(turn.game)} is off the train. Try `/train board`, or ask the GM.")


def report_skipped(turn: Turn, rider: Rider, skipped: list[OwedRoll]) -> None:
    """Staying prone is the rider's own choice. Any other step was forced on them."""
    forced = [roll for roll in skipped if roll.step != "Stand up"]
    if forced and turn.has_gm and not turn.is_gm:
        turn.tell(GM, f"{rider.gm_name(turn.game)} moved on without rolling {_steps(forced)}. `/undo` brings it back.")


def conclude(attempt: Attempt, result: Result) -> None:
    turn, rider = attempt.turn, attempt.rider
    # A bonus that appeared from nowhere would tell a player that the GM had rolled for them.
    for_another_player = rider.player(turn.game) not in (None, turn.caller.user_id)
    if not (for_another_player and (attempt.secret or attempt.in_a_group)):
        rider.bonuses |= attempt.given
    rider.damage += attempt.taken
    rider.unseen_damage += attempt.taken * attempt.secret
    if result.place:
        rider.move_to(result.place, attempt.secret)
    if not rider.id and (rider.bonuses or rider.place != "off" or result.owes or rider.damage):
        turn.game.add(rider)
    for overtaken in filter(result.overtakes, rider.owed(turn.game, attempt.secret)):
        turn.game.remove(overtaken)
    buttons = [owe(turn.game, rider, result.owes, attempt.secret)] if result.owes else []
    _tell(attempt, result, buttons)


def _ask_for_bonus(attempt: Attempt, skill: str) -> str:
    if skill not in _SKILL_FOR.values():
        return f"No {skill} bonus yet. Add `bonus:4` once."
    rider = attempt.rider
    name = rider.plain_name(attempt.turn.game).replace("`", "")
    who = "" if rider.player(attempt.turn.game) == attempt.turn.caller.user_id else f" who:{name}"
    return f"No {skill} bonus yet: `/train rider {skill.lower()}:4{who}`"


def _tell(attempt: Attempt, result: Result, buttons: list[Button]) -> None:
    turn, rider = attempt.turn, attempt.rider
    off_the_sheet = "The damage is not taken off the sheet." * bool(attempt.taken and rider.sheet_id)
    note = small(lines(result.note, off_the_sheet))
    hints = lines(*(small(_ask_for_bonus(attempt, skill)) for skill in attempt.unknown_skills))
    working = lines(*(small(str(line)) for line in attempt.workings))
    targets = lines(*(small(line.target) for line in attempt.workings))
    in_full = result.in_full or result.outcome
    if rider.owner is None:
        public = lines(f"{rider.public_name(turn.game)} {result.outcome}", targets)
    else:
        public = lines(f"{rider.public_name(turn.game)} {in_full}", working)

    if attempt.secret:
        reveal = RevealRide(
            card=Card(text=public),
            rider_id=rider.id,
            place=result.place,
            open_moves=rider.open_moves,
            damage=attempt.taken,
        )
        text = lines(f"{rider.gm_name(turn.game)} {in_full}", working, note, hints)
        tell_in_secret(turn, text, *buttons, Button(label="Reveal", action=reveal, once=True))
    elif rider.owner is None:
        turn.tell(TABLE, lines(public, note), *buttons)
        rolls = (small(f"{line.skill}: {line.roll}") for line in attempt.workings if line.roll)
        if kept := lines(*rolls, hints):
            turn.tell(GM, lines(f"{rider.gm_name(turn.game)} {in_full}", kept))
    else:
        turn.tell(TABLE, lines(public, note, hints), *buttons)


def tell_in_secret(turn: Turn, text: str, *buttons: Button) -> None:
    turn.tell(GM, text, *buttons)
    if not turn.is_gm:
        turn.show("Rolled. Only the GM sees the result.")
