"""Plain dice rolls, open and secret, and revealing a secret afterwards."""

from typing import Literal

from pulpbot import dice
from pulpbot.dice.source import Dice
from pulpbot.game.action import Action, GMAction
from pulpbot.game.messages import GM, TABLE, Button, Card, player
from pulpbot.game.refusal import Refusal
from pulpbot.game.text import clip, dotted, escape, lines, mention, one_line, small
from pulpbot.game.turn import Turn

LABEL_LENGTH = 100

Show = Literal["everyone", "only-me", "me-and-gm", "gm-only"]


class Share(Action):
    """Post something that until now only its asker could see."""

    card: Card

    def resolve(self, turn: Turn) -> None:
        turn.tell(TABLE, self.card)


class Reveal(Share):
    gm_only = True


def reveal_button(card: Card | str, label: str = "Reveal", gm_only: bool = True) -> Button:
    """`card` is exactly what the table will see, so leave out whatever should stay secret even then."""
    card = Card(text=card) if isinstance(card, str) else card
    return Button(label=label, action=Reveal(card=card) if gm_only else Share(card=card), once=True)


def _roll(notation: str, label: str, source: Dice, times: int = 1) -> tuple[str, str]:
    """The label and the result, both as Markdown."""
    try:
        request = dice.parse(notation)
        result = dice.describe(dice.roll(request, source, times))
    except dice.DiceError as error:
        raise Refusal(str(error)) from None
    label = clip(dotted(one_line(label), one_line(request.label)), LABEL_LENGTH)
    return label and f"**{escape(label)}**", result


class Roll(Action):
    anywhere = True

    notation: str
    label: str = ""
    times: int = 1
    show: Show = "everyone"

    def resolve(self, turn: Turn) -> None:
        if self.show in ("me-and-gm", "gm-only"):
            if turn.caller.guild_id is None:
                raise Refusal("There is no GM in a DM. Roll in your game's channel, or leave out `show`.")
            turn.need_gm()
        source = turn.dice if self.show == "everyone" else turn.secret_dice
        label, result = _roll(self.notation, self.label, source, self.times)
        roller = turn.caller.user_id
        signed = lines(f"{mention(roller)} rolled {label}".rstrip(), result)
        if self.show == "everyone":
            # A GM's roll is posted apart from the command, so it has to say whose it is.
            turn.tell(TABLE, signed if turn.is_gm else lines(label, result))
        elif self.show == "only-me":
            turn.tell(player(roller), lines(label, result), reveal_button(signed, "Show the table", gm_only=False))
        else:
            turn.tell(GM, signed, reveal_button(signed))
            if turn.is_gm:
                return
            if self.show == "me-and-gm":
                turn.tell(player(roller), lines(label, result, small("The GM has it too.")))
            else:
                turn.show("Rolled. Only the GM sees the result.")


class SecretRoll(GMAction):
    notation: str
    label: str = ""

    def resolve(self, turn: Turn) -> None:
        label, result = _roll(self.notation, self.label, turn.secret_dice)
        revealed = lines(f"The GM reveals a secret roll{label and ': '}{label}", result)
        turn.tell(GM, lines(label, result), reveal_button(revealed))
