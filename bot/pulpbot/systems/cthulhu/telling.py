"""The Call of Cthulhu rules yield the lines of an account as they play, with any questions for the GM."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from pulpbot.core.account import About, Line, Part, Subject, deed, dice_for, figures, read_by, secret, tell
from pulpbot.core.messages import TABLE, Button, Menu
from pulpbot.core.revealing import reveal_button
from pulpbot.core.turn import Turn
from pulpbot.dice import Dice


@dataclass(frozen=True)
class Question:
    text: str
    control: Menu | Button


Account = Iterator["Part | Question"]


def dice_of(turn: Turn, person: Subject, in_secret: bool = False) -> Dice:
    """For a roll that is made, or not, because of this person's numbers."""
    return dice_for(turn, in_secret=in_secret or not figures(person).is_for(TABLE))


def plight(person: Subject, *parts: Part, seen: Part = "") -> Line:
    """What befalls someone, in terms of their sheet. Those who may not read that get what can be `seen`."""
    return deed(person, figures(person, *parts, instead=seen))


def for_the_gm(account: Iterable["Part | Question"]) -> Account:
    return (part if isinstance(part, Question) else secret(part) for part in account)


def among(people: About, account: Account) -> Account:
    """Where all are unseen, the table hears nothing that follows from it, even on a Reveal."""
    return account if deed(people).is_for(TABLE) else for_the_gm(account)


def over(heading: str, *parts: Part) -> Part:
    """A heading over nothing would tell the table that something unseen had happened."""
    return heading if read_by(TABLE, *parts) else secret(heading)


def report(
    turn: Turn,
    account: Iterable["Part | Question"],
    heading: str = "",
    in_secret: bool = False,
    reveal: Callable[[str], Button] = reveal_button,
) -> None:
    """The GM is asked each question once, at the end. `reveal` is given what the table would have read."""
    told = list(account)
    questions = [each for each in told if isinstance(each, Question)]
    parts = [each for each in told if not isinstance(each, Question)]
    parts += map(secret, dict.fromkeys(question.text for question in questions))
    controls: list[Menu | Button] = []
    for question in questions:
        if question.control.once or all(other.action != question.control.action for other in controls):
            controls.append(question.control)
    missed = in_secret and read_by(TABLE, *parts)
    offer = reveal(missed) if missed else False
    tell(turn, over(heading, *parts), *parts, gm_controls=controls, in_secret=in_secret, reveal=offer)
