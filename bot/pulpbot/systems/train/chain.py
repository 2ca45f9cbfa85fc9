"""Telling a rider's result, and leading on to the next roll with a button."""

from pulpbot.core.account import deed, figures, read_by, tell, working
from pulpbot.core.action import Action
from pulpbot.core.messages import TABLE, Blank, Button, Card, Form
from pulpbot.core.revealing import Reveal
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.train import falls, footing
from pulpbot.systems.train.attempt import BEST_BONUS, Attempt, Result
from pulpbot.systems.train.riders import OwedRoll, Place, Rider, Step
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines, small
from pulpbot.world.settables import Settable

_SKILL_FOR: dict[Step, str] = {
    "Reflex save": "Reflex",
    "Climb back": "Climb",
    "Fall": "Reflex",
    "Stand up": "Balance",
    "Keep balance": "Balance",
}


class TakeTrainStep(Action):
    roll_id: int
    typed_bonus: str | None = None

    def resolve(self, turn: Turn) -> None:
        owed = turn.game.get(OwedRoll, self.roll_id)
        rider = owed and turn.game.get(Rider, owed.rider_id)
        if not owed or not rider or not rider.is_present(turn.game) or (owed.secret and not turn.is_gm):
            raise Refusal("That roll has been made, or is no longer needed.")
        if not turn.is_gm and rider.person(turn.game).owner != turn.caller.user_id:
            raise Refusal(f"That roll is for {rider.person(turn.game)}, or the GM.")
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
            turn.ask(Form(label=f"{owed.step}: {rider.person(turn.game).name}", action=self, blanks=(blank,)))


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
            rider.waive(turn.game, secret=False)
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


def conclude(attempt: Attempt, result: Result) -> None:
    turn, rider = attempt.turn, attempt.rider
    # A bonus that appeared from nowhere would tell a player that the GM had rolled for them.
    for_another_player = rider.person(turn.game).owner not in (None, turn.caller.user_id)
    if not (for_another_player and (attempt.secret or attempt.in_a_group)):
        rider.bonuses |= attempt.given
    rider.damage += attempt.taken
    rider.unseen_damage += attempt.taken * attempt.secret
    if result.place:
        rider.move_to(result.place, attempt.secret)
    if not rider.id and (rider.bonuses or rider.place != "off" or result.owes or rider.damage):
        turn.game.add(rider)
    for overtaken in filter(result.overtakes, attempt.owed()):
        turn.game.remove(overtaken)
    buttons = [owe(turn.game, rider, result.owes, attempt.secret)] if result.owes else []
    _tell(attempt, result, buttons)


def _ask_for_bonus(attempt: Attempt, skill: str) -> str:
    if skill not in _SKILL_FOR.values():
        return f"No {skill} bonus yet. Add `bonus:4` once."
    name = attempt.rider.person(attempt.turn.game).name.replace("`", "")
    who = "" if attempt.person.owner == attempt.turn.caller.user_id else f" who:{name}"
    return f"No {skill} bonus yet: `/train rider {skill.lower()}:4{who}`"


def _tell(attempt: Attempt, result: Result, buttons: list[Button]) -> None:
    rider, who = attempt.rider, attempt.person
    outcome = figures(who, result.in_full, instead=result.outcome) if result.in_full else result.outcome
    account = [deed(None, who, " ", outcome), *attempt.workings]
    off_the_sheet = "The damage is not taken off the sheet." * bool(attempt.taken and rider.sheet_id)
    hints = (working(who, _ask_for_bonus(attempt, skill)) for skill in attempt.unknown_skills)
    reveal = RevealRide(
        card=Card(text=read_by(TABLE, *account)),
        rider_id=rider.id,
        place=result.place,
        open_moves=rider.open_moves,
        damage=attempt.taken,
    )
    offer = attempt.secret and Button(label="Reveal", action=reveal, once=True)
    notes = small(lines(result.note, off_the_sheet))
    tell(attempt.turn, *account, notes, *hints, controls=buttons, in_secret=attempt.secret, reveal=offer)
