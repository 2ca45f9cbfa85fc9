"""Telling what happened twice over: as the table may hear it, and with what only the GM may know."""

from dataclasses import dataclass, field, replace
from typing import Self

from pulpbot.core.messages import GM, TABLE, Button, Menu
from pulpbot.core.revealing import reveal_button
from pulpbot.core.turn import Turn
from pulpbot.dice import Dice
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.words.text import lines, small


@dataclass(frozen=True)
class Account:
    turn: Turn
    # The GM hears first, and may reveal it.
    secret: bool = False
    # It happens among people whom the table cannot see, so there is nothing to reveal.
    unseen: bool = False
    # When in a round it happens.
    moment: str = ""
    public: list[str] = field(default_factory=list)
    # For the GM, when the table hears nothing.
    full: list[str] = field(default_factory=list)
    # For the GM, who has read the public lines with everyone else.
    withheld: list[str] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)
    gm_controls: list[Menu | Button] = field(default_factory=list)

    @property
    def dice(self) -> Dice:
        return self.turn.secret_dice if self.secret or self.unseen else self.turn.dice

    def dice_of(self, person: Investigator) -> Dice:
        """For a roll that is made, or not, because of this person's numbers."""
        return self.turn.secret_dice if person.is_npc else self.dice

    def among(self, *people: Investigator | None) -> Self:
        """The same account, silent to the table if all of these people are hidden."""
        present = [person for person in people if person]
        return replace(self, unseen=bool(present) and all(person.hidden for person in present))

    def say(self, line: str, in_full: str = "") -> None:
        if self.unseen:
            self.aside(in_full or line)
            return
        self.public.append(line)
        self.full.append(in_full or line)
        if in_full and in_full != line:
            self.withheld.append(in_full)

    def say_deed(self, doer: Investigator, deed: str, working: str = "") -> None:
        """The moment at which an NPC acts would give his DEX away."""
        when, sometime = (f"`{self.moment}` ", "`?` ") if self.moment else ("", "")
        in_full = lines(f"{when}{doer.gm_name} {deed}", small(working))
        if self.unseen:
            self.aside(in_full)
        elif not doer.is_npc:
            self.say(lines(f"{when}{doer} {deed}", small(working)))
        elif working:
            self.public.append(f"{sometime}{doer} {deed}")
            self.full.append(in_full)
            self.footnote(f"{when}{doer.gm_name}: {working}")
        else:
            self.say(f"{sometime}{doer} {deed}", in_full)

    def say_setback(self, person: Investigator, setback: str) -> None:
        """Why someone does not act. Of an NPC, the table sees only that he does not."""
        if person.is_npc:
            self.aside(f"{person.gm_name} {setback}")
        else:
            self.say_deed(person, setback)

    def put_heading(self, heading: str) -> None:
        """It is what `/undo` quotes. Over nothing, it would tell the table that something unseen had happened."""
        (self.public or self.withheld).insert(0, heading)

    def aside(self, line: str) -> None:
        self.full.append(line)
        self.withheld.append(line)

    def footnote(self, line: str) -> None:
        """For the GM, after everything that happened."""
        self.footnotes.append(small(line))

    def say_of(self, person: Investigator, line: str) -> None:
        """Something that only a player's own character shows."""
        (self.aside if person.is_npc else self.say)(line)

    def show_working(self, working: str, *whose: Investigator | None) -> None:
        """Arithmetic that uses an NPC's numbers is the GM's alone."""
        npc = next((person for person in whose if person and person.is_npc), None)
        if npc is None:
            self.say(small(working))
        else:
            self.keep_working(npc.gm_name, working)

    def keep_working(self, whose: str, working: str) -> None:
        if working:
            self.full.append(small(working))
            self.footnote(f"{whose}: {working}")

    def tell(self, reveal: Button | None = None) -> None:
        turn, public, full = self.turn, lines(*self.public), lines(*self.full)
        if not self.secret:
            turn.tell(TABLE, public)
            if turn.has_gm:
                turn.tell(GM, lines(*self.withheld, *self.footnotes), *self.gm_controls)
            return
        turn.tell(GM, full, *([reveal or reveal_button(public)] if public else []))
        if not turn.is_gm:
            turn.show("Rolled. Only the GM sees the result.")
