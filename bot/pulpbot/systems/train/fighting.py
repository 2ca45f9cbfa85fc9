"""Attacks and Concentration aboard a moving train."""

from dataclasses import replace
from typing import Annotated, Literal

from pulpbot.core.chance import Chance
from pulpbot.core.options import Takes
from pulpbot.systems.train import footing
from pulpbot.systems.train.attempt import Attempt, Result, reaches
from pulpbot.systems.train.conditions import Conditions
from pulpbot.systems.train.options import Bonus
from pulpbot.systems.train.rider_action import RiderAction
from pulpbot.systems.train.riders import OwedRoll
from pulpbot.systems.train.scene import TrainScene
from pulpbot.systems.train.tables import TRAIN, Aboard, Motion

AttackKind = Literal["ranged", "melee"]

FLAT_FOOTED = f"Anyone on the roof with under {TRAIN.roof.ranks_to_keep_dexterity} ranks in Balance is flat-footed."


def ranged_penalty(conditions: Conditions, place: Aboard, target_speed: int | None) -> tuple[str, int]:
    """The worst that applies, and its reason. No `target_speed` means a target on the same train."""
    ranged, penalties = TRAIN.ranged, [("steady", 0)]
    if place == "roof":
        penalties.append((f"roof at {conditions.speed_and_wind}", conditions.in_the_wind(ranged.by_speed).penalty))
    if target_speed == 0:
        penalties.append((f"passing at {conditions.speed} mph", ranged.by_speed.at(conditions.speed).penalty))
    elif target_speed is not None:
        apart = abs(conditions.speed - target_speed)
        penalties.append((f"{apart} mph apart", ranged.by_difference.at(apart).penalty))
    return min(penalties, key=lambda penalty: penalty[1])


def _flat_footed_reminder(attempt: Attempt) -> str:
    """The table hears it once in a scene."""
    scene = attempt.turn.game.one(TrainScene)
    if scene.has_told_of_flat_feet:
        return ""
    if scene.conditions and not attempt.secret:
        scene.has_told_of_flat_feet = True
    return FLAT_FOOTED


class _AboardAction(RiderAction):
    # Someone hanging on has a hand free.
    waits_for = ("Reflex save", "Fall")

    place: Annotated[Aboard | None, "Where you last were if left out, or else the roof"] = None

    def where(self, attempt: Attempt) -> Aboard:
        return self.place or ("inside" if attempt.place == "inside" else "roof")


class AttackOnTrain(_AboardAction):
    hands = 1
    label, offered_at = "Attack", ("roof", "inside")

    kind: Annotated[AttackKind, "Ranged if left out"] = "ranged"
    target_speed: Annotated[
        int | None, Takes(-300, 300), "For a target off the train, in mph: 0 standing, negative going the other way"
    ] = None
    defense: Annotated[int | None, Takes(0, 100), "The target's Defense"] = None
    full: Annotated[bool, "A full attack"] = False
    steady: Annotated[bool, "You have already passed this round's Balance check"] = False
    bonus: Annotated[Bonus, "Your attack bonus; remembered once given"] = None

    def skips(self, owed: OwedRoll) -> bool:
        """Only a blow calls for the roof's own check, and so can change their footing."""
        return self.kind == "melee" and self.place != "inside" and not (self.steady or self.full)

    def play(self, attempt: Attempt) -> Result:
        conditions, place = self.conditions(attempt.turn.game), self.where(attempt)
        # The typed bonus and modifier are the attack's, not those of a check that comes before it.
        attempt.bonus, attempt.modifier = None, 0
        if self.bonus is not None:
            attempt.given[self._skill] = self.bonus
        if place == "roof" and not self.steady and (failure := self._find_footing(attempt, conditions)):
            return failure
        attempt.modifier = self.modifier
        result = self._attack(attempt, conditions, place)
        if place != "roof":
            return result
        full = "No 5-foot step. Make the other attacks with `steady:true`. " * self.full
        return replace(result, note=f"{full}{_flat_footed_reminder(attempt)}".strip())

    @property
    def _skill(self) -> str:
        return f"{self.kind.title()} attack"

    def _find_footing(self, attempt: Attempt, conditions: Conditions) -> Result | None:
        if self.full:
            if attempt.check("Balance", conditions.outdoors(Chance("full attack", TRAIN.roof.full_attack))):
                return Result("sways, and makes **no attack** this turn.")
        elif self.kind == "melee" and (slip := footing.lose_footing(attempt, conditions)):
            result = footing.slipped(slip, conditions)
            return replace(result, outcome=f"{result.outcome} No attack.")
        return None

    def _attack(self, attempt: Attempt, conditions: Conditions, place: Aboard) -> Result:
        reason, penalty = ranged_penalty(conditions, place, self.target_speed) if self.kind == "ranged" else ("", 0)
        cause = "train"
        if self.kind == "melee" and attempt.rider.is_prone(attempt.turn.game, attempt.secret):
            cause, reason, penalty = "prone", "prone", TRAIN.prone_melee
        label = f"{self._skill} at {penalty} ({reason})" if penalty else f"{self._skill}, no penalty"
        roll = attempt.roll(self._skill, label, (cause, penalty))
        if self.defense is not None or roll.base in (1, 20):
            return Result("**hits**." if reaches(roll, self.defense or 0) else "**misses**.")
        return Result("attacks.", in_full=f"hits Defense **{roll.total}** or less.")


class ConcentrateOnTrain(_AboardAction):
    violent: Annotated[bool, "The train is doing something wild at high speed"] = False
    bonus: Annotated[Bonus, "Your Concentration bonus; remembered once given"] = None

    def play(self, attempt: Attempt) -> Result:
        conditions, place = self.conditions(attempt.turn.game), self.where(attempt)
        motion = self._motion(conditions, place)
        if motion is None:
            return Result(f"needs **no Concentration check** at {conditions.speed} mph.")
        dc = Chance(f"{motion} motion", TRAIN.concentration.dc[motion])
        short = attempt.check("Concentration", conditions.outdoors(dc) if place == "roof" else dc)
        return Result("**loses concentration**." if short else "**concentrates**.")

    def _motion(self, conditions: Conditions, place: Aboard) -> Motion | None:
        if self.violent:
            return "violent"
        if place == "roof":
            return conditions.roof_band.motion if conditions.speed else None
        return "vigorous" if conditions.speed > TRAIN.concentration.calm_inside_up_to else None
