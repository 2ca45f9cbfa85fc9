"""Lines that many rules' accounts share."""

from pulpbot.core.account import Line, Part, figures, read_by
from pulpbot.core.chance import Chance
from pulpbot.core.messages import ASKER, GM, TABLE
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.sheet import health


def health_line(target: Character, was_down: bool = True) -> Line:
    """Of an NPC the table learns only that he drops, never how badly he is hurt or whether he lives."""
    drops = f"**{target} drops.**" * (target.down and not was_down and not target.is_unseen)
    return figures(target, target, f": {health(target)}", instead=drops)


def rolled(chance: Chance, *faces: int) -> str:
    return f"{chance.working} · rolled {', '.join(map(str, faces))}"


def answer(turn: Turn, *account: Part) -> None:
    """For someone who acts for the sheet. What the table may not read is only shown to them, and is news to nobody."""
    public = read_by(TABLE, *account)
    turn.tell(TABLE if public else ASKER, public or read_by(GM, *account))
