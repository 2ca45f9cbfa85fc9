"""An explosion, and applying it to those the GM says were near."""

from typing import Annotated

from pydantic import Field

from pulpbot.core.account import Line, secret, tell
from pulpbot.core.action import GMAction
from pulpbot.core.messages import ASKER, GM, MENU_OPTIONS, TABLE, Audience, Button, Menu, Option
from pulpbot.core.options import MODIFIER
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.dice import throw
from pulpbot.systems.crimefighters.figures.basics import COMBAT, Ring
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.outcomes import health_line
from pulpbot.systems.crimefighters.people.person import Hold
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, lines, listed, small
from pulpbot.words.units import show_seconds
from pulpbot.world.clock import Effort, Living, now
from pulpbot.world.options import SEVERAL
from pulpbot.world.sheets import find_sheets


def charge_name(explosive: str, amount: int) -> str:
    kind = COMBAT.explosives[explosive]
    return f"{counted(amount, kind.unit)} of {kind.name}" if kind.unit else f"a {kind.name}"


class Blast(Living):
    """It is settled once it has caught someone. One that catches nobody leaves the game."""

    kind = "blast"

    explosive: str
    amount: int
    at: int
    # Already Markdown.
    place: str
    caught: list[int] = []
    # Who threw it, and the one person whose distance from it is known.
    by: int | None = None
    near: int | None = None
    feet_off: int = 0
    # A jolt's has only its carrier near, so outside a fight it can be applied at leisure.
    holds_clock: bool = True
    # It went off during this very command, so the GM has yet to be asked.
    fresh: bool = Field(default=False, exclude=True)

    def __str__(self) -> str:
        return f"blast {self.place}"

    def live(self, turn: Turn, seconds: int, activity: Effort) -> None:
        if self.holds_clock and not (self.caught or self.fresh) and _at_the_scene(turn.game):
            raise Refusal(f"The clock waits until the GM has said who is caught by the {self}: `/tnt blast`.")

    @property
    def rings(self) -> tuple[Ring, ...]:
        return COMBAT.explosives[self.explosive].rings

    def dice(self, ring: int) -> str:
        count, sides = self.rings[ring].damage.split("d")
        return f"{int(count) * self.amount}d{sides}"

    def ring_name(self, ring: int) -> str:
        feet = self.rings[ring].feet
        return f"{self.rings[ring - 1].feet} to {feet} ft" if ring else f"within {feet} ft"

    def ring_at(self, feet: int) -> int | None:
        return next((number for number, ring in enumerate(self.rings) if feet <= ring.feet), None)

    def screen(self, game: Game) -> tuple[str, str] | None:
        return None if self.caught else ("Explosives", f"A blast {self.place} has hurt nobody yet: `/tnt blast`")


def _at_the_scene(game: Game) -> list[Character]:
    return [each for each in game.all(Character) if not each.retired and not each.is_away(game)]


def _ask_who_is_caught(turn: Turn, audience: Audience, blast: Blast, lead: str = "") -> None:
    """Someone hidden, or a foe from another scene, may be anywhere, so he is listed only if it landed by him."""
    there = _at_the_scene(turn.game)
    out = {each.id for each in there if any(hold.leaves_out(each) for hold in turn.game.all(Hold))}
    seen = [each for each in there if each.id == blast.near or not (each.hidden or (each.is_foe and each.id in out))]
    seen.sort(key=lambda each: (each.id != blast.near, each.id in out, each.down))
    options = tuple(
        Option(label=each.name + " (hidden)" * each.hidden, value=str(each.id)) for each in seen[:MENU_OPTIONS]
    )
    controls: list[Menu | Button] = [
        Menu(
            label=f"Who is {blast.ring_name(ring)}?",
            options=options,
            several=True,
            action=ApplyBlast(blast=blast.id, ring=ring),
        )
        for ring in range(len(blast.rings) if options else 0)
    ]
    if seen and seen[0].id == blast.near and (ring := blast.ring_at(blast.feet_off)) is not None:
        action = ApplyBlast(blast=blast.id, ring=ring, picked=(str(blast.near),))
        controls.append(Button(label=f"Apply to {options[0].label}", action=action, style="danger"))
    controls.append(Button(label="Nobody is near", action=DismissBlast(blast=blast.id)))
    others = small("Name anyone else: `/tnt blast inner:Dan outer:thugs`") * (len(there) > len(options))
    turn.tell(audience, lines(f"{lead}Who is caught by the {blast}?", others), *controls)


def unsettled(game: Game) -> list[Blast]:
    return [blast for blast in game.all(Blast) if not blast.caught]


def ask_about_blasts(turn: Turn) -> bool:
    """For a GM who wants to move on. True if a blast must be settled first, and then they have its menus."""
    for blast in unsettled(turn.game):
        _ask_who_is_caught(turn, ASKER, blast, "The clock is stopped. ")
    return bool(unsettled(turn.game))


def explode(
    turn: Turn,
    explosive: str,
    amount: int,
    place: str,
    nearest: Character | None,
    feet: int,
    by: int | None = None,
    holds_clock: bool = False,
) -> None:
    """`nearest` is the one person whose distance from it, `feet`, is known."""
    for old in turn.game.all(Blast):
        if old.caught and old.at < now(turn.game):
            turn.game.remove(old)
    blast = turn.game.add(Blast(explosive=explosive, amount=amount, at=now(turn.game), place=place, by=by, fresh=True))
    blast.near, blast.feet_off = nearest.id if nearest else None, feet
    blast.holds_clock = holds_clock
    rings = [f"{blast.dice(ring)} {'from ' * (ring > 0)}{blast.ring_name(ring)}" for ring in range(len(blast.rings))]
    name = charge_name(blast.explosive, blast.amount)
    verb = "explodes" if blast.amount == 1 else "explode"
    turn.tell(TABLE, f"**BOOM!** {name[0].upper()}{name[1:]} {verb} {blast.place}: {listed(rings)}.")
    _ask_who_is_caught(turn, GM, blast)


def _blast_of_button(game: Game, blast_id: int) -> Blast:
    if blast := game.get(Blast, blast_id):
        return blast
    raise Refusal("That blast is over and done with. To hurt someone now, use `/gm set`.")


def _blast_meant(turn: Turn) -> Blast:
    """The first that is waiting. Adding to one that is settled is the GM's call once the clock has moved."""
    if waiting := unsettled(turn.game):
        return waiting[0]
    if not (blasts := turn.game.all(Blast)):
        raise Refusal("There is no blast waiting to be applied. Light one with `/tnt light fuse:6`.")
    if ago := now(turn.game) - blasts[-1].at:
        turn.object(f"No blast is waiting. The {blasts[-1]} was settled {show_seconds(ago)} ago.")
    return blasts[-1]


class ApplyBlast(GMAction):
    """From a menu or button, `picked` are in `ring`. From the command, `inner` and `outer` name them."""

    blast: int | None = None
    ring: int = 0
    picked: tuple[str, ...] = ()
    inner: Annotated[str, SEVERAL, "Everyone within 5 ft, such as Dan, Thug 1"] = ""
    outer: Annotated[str, SEVERAL, "Everyone from 5 to 15 ft away"] = ""
    modifier: Annotated[int, MODIFIER, "Added to each one's damage"] = 0

    def resolve(self, turn: Turn) -> None:
        if not (self.picked or self.inner or self.outer) and ask_about_blasts(turn):
            return
        blast = _blast_meant(turn) if self.blast is None else _blast_of_button(turn.game, self.blast)
        caught = [(self.ring, found) for each in self.picked if (found := turn.game.get(Character, int(each)))]
        for ring, typed in enumerate((self.inner, self.outer)):
            for character in find_sheets(turn, Character, typed) if typed else []:
                caught += [(ring, character)] * all(character is not nearer for _, nearer in caught)
        if not caught:
            raise Refusal("Say who is caught, as in `/tnt blast inner:Dan outer:Thug 1, Thug 2`.")
        account: list[Line | str] = []
        # A menu says which blast it is for. The command does not, so its reply must.
        if self.blast is None:
            turn.show(f"That is for the {blast}.")
        for ring, character in caught:
            if ring >= len(blast.rings):
                raise Refusal(f"This blast hurts only those {blast.ring_name(0)}. Name them in `inner`.")
            character.need_present(turn)
            if character.id in blast.caught:
                turn.object(f"The {blast} has already hit {character.gm_name}.")
            blast.caught.append(character.id)
            dice = blast.dice(ring) + f"{self.modifier:+}" * bool(self.modifier)
            rolled, was_down = throw(dice, turn.secret_dice if character.hidden else turn.dice), character.down
            damage = max(0, rolled.total)
            character.wound(turn, damage, lethal=True)
            struck = f"{blast.ring_name(ring)}: {rolled.working} = **{damage}** damage."
            hit = secret("The blast hits ", character, f", {struck}")
            account += [hit if character.hidden else f"The blast hits **{character}**, {struck}"]
            account += [health_line(character, was_down)]
        tell(turn, *account)


class DismissBlast(GMAction):
    blast: int

    def resolve(self, turn: Turn) -> None:
        blast = _blast_of_button(turn.game, self.blast)
        turn.game.remove(blast)
        turn.show(f"The {blast} hurts nobody{' else' * bool(blast.caught)}.")
