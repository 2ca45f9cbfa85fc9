"""A burning fuse, whose true time only the GM knows."""

from pulpbot.dice import throw
from pulpbot.dice.source import Dice
from pulpbot.game.action import GMAction
from pulpbot.game.clock import Timer, now, pass_time
from pulpbot.game.messages import GM, Button
from pulpbot.game.refusal import Refusal
from pulpbot.game.state import Game
from pulpbot.game.text import lines, small
from pulpbot.game.turn import Turn
from pulpbot.game.units import show_seconds
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.explosives.blasts import charge_name, explode
from pulpbot.systems.crimefighters.tables import COMBAT

UNSKILLED_ERROR = 5


def roll_fuse(dice: Dice, cut_for: int, expert: bool) -> int:
    """The size of the error, then early or late. An expert is a second early, exact or a second late, evenly."""
    error = int(dice.roll(3) < 3) if expert else dice.roll(UNSKILLED_ERROR)
    return max(1, cut_for + (error if dice.roll(2) == 2 else -error))


class Fuse(Timer):
    kind = "fuse"

    explosive: str = "tnt"
    amount: int = 1
    lit_at: int
    # 0 for a grenade.
    cut_for: int = 0
    expert: bool = False
    # Whoever lit it: a character, or a user with no sheet.
    lit_by: int | None = None
    lit_by_user: int | None = None
    # Where it lies, in Markdown. Empty while it is still in hand.
    place: str = ""
    near: int | None = None
    feet_off: int = 0
    # Whether the table knows of it: a hidden NPC's is a secret until he throws it.
    seen: bool = True

    @property
    def name(self) -> str:
        return charge_name(self.explosive, self.amount)

    def whereabouts(self, game: Game) -> str:
        holder = game.get(Character, self.lit_by)
        return self.place or (f"in {holder}'s hand" if holder and not holder.hidden else "where it was lit")

    def ring(self, turn: Turn) -> None:
        nearest = turn.game.get(Character, self.near if self.place else self.lit_by)
        place = self.whereabouts(turn.game)
        explode(turn, self.explosive, self.amount, place, nearest, self.feet_off)

    def offer_after_undo(self) -> Button:
        return Button(label="Reroll the fuse", action=RerollFuse(fuse=self.id))

    def roll(self, dice: Dice) -> int:
        """How long it burns in all."""
        if self.explosive == "grenade":
            return throw(COMBAT.grenade_fuse, dice).total
        return roll_fuse(dice, self.cut_for, self.expert)

    def truth(self, game: Game) -> str:
        burns, left = show_seconds(self.due - self.lit_at), show_seconds(self.due - now(game))
        when = f"**{burns}**" if self.lit_at == now(game) else f"{burns}: **{left}** from now"
        cut = f", cut for {show_seconds(self.cut_for)}," if self.cut_for else ","
        return f"The fuse on {self.name} {self.whereabouts(game)}{cut} burns {when}."

    def screen(self, game: Game) -> tuple[str, str]:
        return "Explosives", self.truth(game)


def wait_buttons(fuse: Fuse) -> list[Button]:
    return [
        Button(label="Wait 1 s", action=WaitOnFuse(fuse=fuse.id, seconds=1)),
        Button(label="Wait for the blast", action=WaitOnFuse(fuse=fuse.id), style="danger"),
    ]


def _burning(game: Game, fuse_id: int) -> Fuse:
    if fuse := game.get(Fuse, fuse_id):
        return fuse
    raise Refusal("That fuse is no longer burning.")


class WaitOnFuse(GMAction):
    fuse: int
    seconds: int | None = None

    def wait(self, game: Game) -> int:
        left = _burning(game, self.fuse).due - now(game)
        return self.seconds or left

    def resolve(self, turn: Turn) -> None:
        pass_time(turn, self.wait(turn.game))


class RerollFuse(GMAction):
    fuse: int

    def resolve(self, turn: Turn) -> None:
        fuse = _burning(turn.game, self.fuse)
        fuse.due = max(now(turn.game) + 1, fuse.lit_at + fuse.roll(turn.secret_dice))
        turn.tell(GM, lines(fuse.truth(turn.game), small("Rolled again.")))


class ResetFuse(GMAction):
    """The GM's last word on the newest fuse: so many seconds from now, or with None, put out."""

    seconds: int | None = None

    def resolve(self, turn: Turn) -> None:
        fuses = turn.game.all(Fuse)
        if not fuses:
            raise Refusal("No fuse is burning. Light one with `/tnt light fuse:6`.")
        fuse = fuses[-1]
        if self.seconds is None:
            turn.game.remove(fuse)
            turn.show(
                f"The fuse on {fuse.name} {fuse.whereabouts(turn.game)} is out. Only a fight's tracker shows that."
            )
        else:
            fuse.due = now(turn.game) + self.seconds
            turn.show(fuse.truth(turn.game))
