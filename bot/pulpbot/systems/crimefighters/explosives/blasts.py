"""An explosion, and applying it to those the GM says were near."""

from pulpbot.dice import throw
from pulpbot.game.action import GMAction
from pulpbot.game.clock import now
from pulpbot.game.messages import GM, MENU_OPTIONS, TABLE, Button, Menu, Option
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import find_sheets
from pulpbot.game.state import Entity, Game
from pulpbot.game.text import counted, lines, listed, small
from pulpbot.game.turn import Turn
from pulpbot.game.units import MINUTE
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.combat.telling import open_harm, secret_harm
from pulpbot.systems.crimefighters.tables import COMBAT, Ring

# How long in game time a blast waits to be applied before a newer one clears it away.
KEPT_SECONDS = MINUTE


def charge_name(explosive: str, amount: int) -> str:
    kind = COMBAT.explosives[explosive]
    return f"{counted(amount, kind.unit)} of {kind.name}" if kind.unit else f"a {kind.name}"


class Blast(Entity):
    kind = "blast"

    explosive: str
    amount: int
    at: int
    # Already Markdown.
    place: str
    caught: list[int] = []

    @property
    def rings(self) -> tuple[Ring, ...]:
        return COMBAT.explosives[self.explosive].rings

    def dice(self, ring: int) -> str:
        count, sides = self.rings[ring].damage.split("d")
        return f"{int(count) * self.amount}d{sides}"

    def ring_name(self, ring: int) -> str:
        return (
            f"{self.rings[ring - 1].feet} to {self.rings[ring].feet} ft" if ring else f"within {self.rings[0].feet} ft"
        )

    def ring_at(self, feet: int) -> int | None:
        return next((number for number, ring in enumerate(self.rings) if feet <= ring.feet), None)

    def screen(self, game: Game) -> tuple[str, str] | None:
        return None if self.caught else ("Explosives", f"A blast {self.place} has hurt nobody yet: `/tnt blast`")


def explode(turn: Turn, explosive: str, amount: int, place: str, nearest: Character | None, feet: int) -> None:
    """`nearest` is the one person whose distance from it, `feet`, is known."""
    for old in turn.game.all(Blast):
        if now(turn.game) - old.at > KEPT_SECONDS:
            turn.game.remove(old)
    blast = turn.game.add(Blast(explosive=explosive, amount=amount, at=now(turn.game), place=place))
    rings = [f"{blast.dice(ring)} {'from ' * (ring > 0)}{blast.ring_name(ring)}" for ring in range(len(blast.rings))]
    name = charge_name(explosive, amount)
    verb = "explodes" if amount == 1 else "explode"
    turn.tell(TABLE, f"**BOOM!** {name[0].upper()}{name[1:]} {verb} {place}: {listed(rings)}.")
    present = [character for character in turn.game.all(Character) if not character.retired]
    present.sort(key=lambda character: (character is not nearest, character.down))
    options = tuple(Option(label=character.name, value=str(character.id)) for character in present[:MENU_OPTIONS])
    controls: list[Menu | Button] = [
        Menu(
            label=f"Who is {blast.ring_name(ring)}?",
            options=options,
            several=True,
            action=ApplyBlast(blast=blast.id, ring=ring),
        )
        for ring in range(len(blast.rings) if options else 0)
    ]
    if nearest and (ring := blast.ring_at(feet)) is not None:
        action = ApplyBlast(blast=blast.id, ring=ring, picked=(str(nearest.id),))
        controls.append(Button(label=f"Apply to {nearest.name}", action=action, style="danger"))
    controls.append(Button(label="Nobody is near", action=DismissBlast(blast=blast.id)))
    others = small("Name anyone else: `/tnt blast inner:Dan outer:thugs`") * (len(present) > MENU_OPTIONS)
    turn.tell(GM, lines(f"Who is caught by the blast {place}?", others), *controls)


def _find_blast(game: Game, blast_id: int | None) -> Blast:
    if blast_id is None and (blasts := game.all(Blast)):
        return next((blast for blast in blasts if not blast.caught and blast.at == blasts[-1].at), blasts[-1])
    if blast := game.get(Blast, blast_id):
        return blast
    raise Refusal("There is no blast waiting to be applied. Light one with `/tnt light fuse:6`.")


class ApplyBlast(GMAction):
    """From a menu or button, `picked` are in `ring`. From the command, `inner` and `outer` name them."""

    blast: int | None = None
    ring: int = 0
    picked: tuple[str, ...] = ()
    inner: str = ""
    outer: str = ""
    modifier: int = 0

    def resolve(self, turn: Turn) -> None:
        blast = _find_blast(turn.game, self.blast)
        caught = [(self.ring, found) for each in self.picked if (found := turn.game.get(Character, int(each)))]
        for ring, typed in enumerate((self.inner, self.outer)):
            caught += [(ring, character) for character in find_sheets(turn, Character, typed)] if typed else []
        if not caught:
            raise Refusal("Say who is caught, as in `/tnt blast inner:Dan outer:Thug 1, Thug 2`.")
        public, secret = [], []
        for ring, character in caught:
            if ring >= len(blast.rings):
                raise Refusal(f"This blast hurts only those {blast.ring_name(0)}. Name them in `inner`.")
            if character.id in blast.caught:
                turn.object(f"This blast has already hit {character.gm_name}.")
            blast.caught.append(character.id)
            dice = blast.dice(ring) + f"{self.modifier:+}" * bool(self.modifier)
            rolled, was_down = throw(dice, turn.secret_dice if character.hidden else turn.dice), character.down
            damage = max(0, rolled.total)
            character.wound(turn, damage, lethal=True)
            struck = f"{blast.ring_name(ring)}: {rolled.working} = **{damage}** damage."
            if character.hidden:
                secret.append(f"The blast hits {character.gm_name}, {struck}")
            else:
                public += [f"The blast hits **{character}**, {struck}", open_harm(character, was_down)]
            secret.append(secret_harm(character))
        turn.tell(TABLE, lines(*public))
        turn.tell(GM, lines(*secret))


class DismissBlast(GMAction):
    blast: int

    def resolve(self, turn: Turn) -> None:
        turn.game.remove(_find_blast(turn.game, self.blast))
        turn.show("That blast is done with.")
