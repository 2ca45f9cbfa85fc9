"""A form cannot follow a defer, so one that comes too late is offered as a button."""

from pulpbot.core.action import Action
from pulpbot.core.messages import Blank, Button, Form
from pulpbot.core.turn import Turn


class OfferForm(Action):
    anywhere = True

    # The form's own token, which still leads to its action.
    token: str
    label: str
    blanks: tuple[Blank, ...]

    def resolve(self, turn: Turn) -> None:
        button = Button(label="Open the form", action=OpenForm(**dict(self)), style="main")
        turn.show("I was too slow to open the form by myself.", button)


class OpenForm(OfferForm):
    def resolve(self, turn: Turn) -> None:
        turn.ask(Form(token=self.token, label=self.label, blanks=self.blanks))
