"""Invisibility and Shadow Control: the powers that stay on until they are dropped."""

from typing import Annotated

from pulpbot.core.account import does, secret, tell
from pulpbot.core.options import WORDS
from pulpbot.core.revealing import reveal_button
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.figures.body import POWERS
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.systems.crimefighters.people.recovery import pay_for_invisibility
from pulpbot.systems.crimefighters.people.sheet import health
from pulpbot.systems.crimefighters.powers.using import SCENE, PowerAction, announce
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import escape, listed, one_line, small


class TurnInvisible(PowerAction):
    power = "Invisibility"

    def resolve(self, turn: Turn) -> None:
        user = self.user(turn)
        if user.effects.invisible:
            raise Refusal(f"{escape(user.name)} is already invisible. `/power end` stops it.")
        user.effects.invisible = True
        pay_for_invisibility(turn, user)
        if not user.effects.invisible:
            announce(turn, user, "**collapses** from the strain.", health(user))
            return
        awake = [each for each in turn.game.all(Character) if each is not user and not (each.down or each.retired)]
        seers = listed(each.gm_name for each in awake if each.sees_invisible)
        seen = f"Still seen by {seers}." if seers else f"It takes Willpower {POWERS.sees_invisible_from} to see them."
        news = does(user, f"is **invisible**. {health(user)}")
        cost = small("Each further minute costs another hit point, until `/power end`.")
        tell(turn, news, cost, secret(small(seen)), reveal=reveal_button(f"{user} vanishes."))


class ControlShadows(PowerAction):
    power = "Shadow Control"

    shape: Annotated[str, WORDS, "The false shadow; leave it out to wrap yourself"] = ""

    def resolve(self, turn: Turn) -> None:
        user, shape = self.user(turn), escape(one_line(self.shape))
        if shape:
            announce(turn, user, f"shapes the shadows: *{shape}*", self.pay(turn, user))
            return
        if user.effects.shadowed:
            raise Refusal(f"{escape(user.name)} is already wrapped in shadows. `/power end` stops it.")
        user.effects.start("shadowed", SCENE)
        announce(turn, user, "is **wrapped in shadows**, and counts as concealed.", self.pay(turn, user))


class EndPower(CharacterAction):
    def resolve(self, turn: Turn) -> None:
        user = self.actor(turn)
        if not (user.effects.invisible or user.effects.shadowed):
            raise Refusal(
                f"{escape(user.name)} is neither invisible nor wrapped in shadows, so there is nothing to end."
            )
        if user.effects.shadowed:
            announce(turn, user, "steps out of the shadows.")
        if user.effects.invisible:
            tell(turn, does(user, f"is **visible** again. {health(user)}"), reveal=reveal_button(f"{user} appears."))
        user.effects.drop_powers()
