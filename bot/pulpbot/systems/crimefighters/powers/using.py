"""What every power needs: having it, a focus, and the price."""

from typing import Annotated, ClassVar

from pulpbot.core.account import does, figures, tell, working
from pulpbot.core.options import MODIFIER, NAME
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.figures.body import POWERS, Power
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.systems.crimefighters.people.sheet import health
from pulpbot.systems.crimefighters.society.reactions import spend_willpower
from pulpbot.words.text import clean_name, dotted, escape, lines, small
from pulpbot.words.units import MINUTE
from pulpbot.world.options import Who

SCENE = POWERS.scene_minutes * MINUTE

Modifier = Annotated[int, MODIFIER, "Shifts the chance"]


def terms(power: Power) -> str:
    return dotted(
        "a focus" * power.focus,
        f"{power.seconds} s" * (power.seconds > 0),
        f"{power.willpower} Willpower" * (power.willpower > 0),
        f"{power.hit_points} HP" * (power.hit_points > 0),
    )


def announce(turn: Turn, user: Character, act: str, price: str = "") -> None:
    tell(turn, does(user, act), working(user, price))


class PowerAction(CharacterAction):
    power: ClassVar[str]

    def user(self, turn: Turn) -> Character:
        user = self.able_actor(turn)
        name = escape(user.name)
        if user.power != self.power:
            has = f"Their power is {user.power}: `/power status`." if user.power else "See `/rules powers`."
            turn.object(f"{name} does not have {self.power}. {has}")
        power = POWERS.each[self.power]
        if power.focus and not user.focus:
            turn.object(f"{self.power} needs a focus, and {name} has none. The GM grants one with `/power focus`.")
        if power.hit_points > max(0, user.hit_points_left):
            turn.object(f"{self.power} costs {power.hit_points} hit point, and {name} has none left.")
        return user

    def pay(self, turn: Turn, user: Character) -> str:
        """Returns the change, in words."""
        power = POWERS.each[self.power]
        if power.willpower:
            return spend_willpower(turn, user, power.willpower, self.power)
        user.wound(turn, power.hit_points, lethal=False)
        return health(user)


class GrantFocus(CharacterAction):
    gm_only = True

    who: Annotated[Who, "Who has found or made it"] = None
    item: Annotated[str, NAME, "Such as a fire opal ring; none takes it away"]

    def resolve(self, turn: Turn) -> None:
        character = self.actor(turn)
        item = clean_name(self.item)
        character.focus = "" if item.lower() == "none" else item
        news = f"has a focus: **{escape(item)}**" if character.focus else "has no focus now"
        tell(turn, figures(character, character, f" {news}."))


class ShowPower(CharacterAction):
    def resolve(self, turn: Turn) -> None:
        character = self.actor(turn)
        if not character.power:
            turn.show(f"{character.gm_name} has no mysterious power. See `/rules powers`.")
            return
        power = POWERS.each[character.power]
        now = dotted(
            f"Focus: {escape(character.focus) or 'none yet'}" * power.focus,
            f"Willpower {character.willpower_left}/{character.willpower}" * (power.willpower > 0),
            health(character) * (power.hit_points > 0),
            f"Questions left: {character.questions_left}" * (character.power == "Foresight"),
            "**invisible**" * character.effects.invisible,
        )
        needs = terms(power) and f" takes {terms(power)}"
        how = f"`{power.use}`{needs}" if power.use else "Always at work"
        turn.show(lines(f"{character.gm_name} has **{character.power}**: {power.does}.", how, small(now)))
