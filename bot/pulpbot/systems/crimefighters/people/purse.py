"""Paying from a purse, which holds whole dollars. An NPC's is as deep as the GM likes."""

from decimal import Decimal

from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.text import dotted


def dollars(amount: Decimal | int) -> str:
    return f"${amount:,.2f}".removesuffix(".00")


def charge(turn: Turn, payer: Character, amount: int, what: str = "That") -> None:
    """A GM who lets it through takes all that there is."""
    if amount > payer.money and not payer.is_npc:
        turn.object(f"{what} costs {dollars(amount)}, and {payer} has {dollars(payer.money)}.")
    payer.money = max(0, payer.money - amount)


def purses(*people: Character) -> str:
    return dotted(*(f"{person} has {dollars(person.money)}" for person in people if not person.is_npc))
