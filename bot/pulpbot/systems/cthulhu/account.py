"""Telling what happened twice over: as the table may hear it, and in full for the Keeper."""

from dataclasses import dataclass, field, replace
from typing import Self

from pulpbot.dice import Dice
from pulpbot.game.messages import GM, TABLE, Button, Menu
from pulpbot.game.rolls import reveal_button
from pulpbot.game.text import lines, small
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.investigator import Investigator


@dataclass(frozen=True)
class Account:
    turn: Turn
    # The Keeper hears first, and may reveal it.
    secret: bool = False
    # It happens among people whom the table cannot see, so there is nothing to reveal.
    unseen: bool = False
    # When in a round it happens.
    moment: str = ""
    public: list[str] = field(default_factory=list)
    full: list[str] = field(default_factory=list)
    keepers_controls: list[Menu | Button] = field(default_factory=list)

    @property
    def dice(self) -> Dice:
        return self.turn.secret_dice if self.secret or self.unseen else self.turn.dice

    def among(self, *people: Investigator | None) -> Self:
        """The same account, silent to the table if all of these people are hidden."""
        present = [person for person in people if person]
        return replace(self, unseen=bool(present) and all(person.hidden for person in present))

    def say(self, line: str, to_keeper: str = "") -> None:
        self.full.append(to_keeper or line)
        if not self.unseen:
            self.public.append(line)

    def say_deed(self, doer: Investigator, deed: str) -> None:
        """The moment at which an NPC acts would give his DEX away."""
        when = self.moment and f"`{self.moment}` "
        self.say(f"{'' if doer.is_npc else when}{doer} {deed}", f"{when}{doer.gm_name} {deed}")

    def aside(self, line: str) -> None:
        self.full.append(line)

    def say_of(self, person: Investigator, line: str) -> None:
        """Something that only a player's own character shows."""
        (self.aside if person.is_npc else self.say)(line)

    def show_working(self, working: str, *whose: Investigator | None) -> None:
        """Arithmetic that uses an NPC's numbers is the Keeper's alone."""
        private = any(person and person.is_npc for person in whose)
        (self.aside if private else self.say)(small(working))

    def tell(self, reveal: Button | None = None) -> None:
        turn, public, full = self.turn, lines(*self.public), lines(*self.full)
        if not self.secret:
            turn.tell(TABLE, public)
            if turn.has_gm and (full != public or self.keepers_controls):
                turn.tell(GM, full, *self.keepers_controls)
            return
        turn.tell(GM, full, *([reveal or reveal_button(public)] if public else []))
        if not turn.is_gm:
            turn.show("Rolled. Only the Keeper sees the result.")
