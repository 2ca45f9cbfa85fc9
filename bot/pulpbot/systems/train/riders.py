"""Whoever makes checks on the train. A rider needs no sheet, and takes only a name from one."""

from typing import ClassVar, Literal

from pulpbot.core.state import Entity, Game
from pulpbot.core.turn import Turn
from pulpbot.systems.train.conditions import Conditions
from pulpbot.systems.train.tables import Aboard
from pulpbot.words.names import key
from pulpbot.words.text import dotted, escape, mention
from pulpbot.world.sheets import Sheet

Place = Literal["roof", "inside", "off"]
Step = Literal["Reflex save", "Climb back", "Fall", "Stand up", "Keep balance"]

# They are falling, or about to.
URGENT: tuple[Step, ...] = ("Reflex save", "Climb back", "Fall")
WHEREABOUTS: dict[Place, str] = {"roof": "on the roof", "inside": "inside the train", "off": "off the train"}
# A player whom the GM has only mentioned.
UNNAMED = "Player"


class Rider(Entity):
    kind = "train_rider"
    # Only someone with a sheet can hide.
    hidden: ClassVar[bool] = False
    is_unseen: ClassVar[bool] = False

    name: str
    # None for an NPC.
    owner: int | None = None
    sheet_id: int | None = None
    bonuses: dict[str, int] = {}
    place: Place = "off"
    # Where the table last saw them. A secret roll leaves it alone, so that nothing public can depend on one.
    seen_at: Place = "off"
    # "off" is also the place of anyone who has yet to be placed. These say that they really fell or stayed behind.
    is_left_behind: bool = False
    seen_left_behind: bool = False
    # Tells a Reveal button that the table has had later news of them.
    open_moves: int = 0
    # Taken in this scene, and how much of that in rolls that are still secret.
    damage: int = 0
    unseen_damage: int = 0

    def __str__(self) -> str:
        return mention(self.owner) if self.owner else escape(self.name)

    @property
    def gm_name(self) -> str:
        return str(self)

    @property
    def is_private(self) -> bool:
        return self.owner is None

    def sheet(self, game: Game) -> Sheet | None:
        return game.get(Sheet, self.sheet_id)

    def person(self, game: Game) -> "Sheet | Rider":
        """Who they are now, since a sheet can change its name and change hands."""
        return self.sheet(game) or self

    def is_hidden(self, game: Game) -> bool:
        return self.person(game).hidden

    def is_present(self, game: Game) -> bool:
        sheet = self.sheet(game)
        return not sheet.retired if sheet else self.sheet_id is None

    def is_down(self, game: Game) -> bool:
        sheet = self.sheet(game)
        return sheet is not None and sheet.looks == "down"

    def incapacity(self, game: Game, hands: int = 0, legs: int = 0) -> str:
        sheet = self.sheet(game)
        return sheet.incapacity(hands, legs) if sheet else ""

    def need_able(self, turn: Turn, hands: int = 0, legs: int = 0) -> None:
        if incapacity := self.incapacity(turn.game, hands, legs):
            deed = "act" if self.incapacity(turn.game) else "do that"
            turn.object(f"{escape(self.person(turn.game).name)} {incapacity}, and cannot {deed}.")

    def is_prone(self, game: Game, secret: bool) -> bool:
        return any(roll.step == "Stand up" for roll in self.known_to_owe(game, secret))

    def state(self, game: Game, for_gm: bool) -> str:
        damage = self.damage - self.unseen_damage * (not for_gm)
        return dotted("prone" * self.is_prone(game, for_gm), f"**{damage}** damage taken" * bool(damage))

    @property
    def listed_bonuses(self) -> str:
        return ", ".join(f"{skill} {bonus:+}" for skill, bonus in self.bonuses.items())

    def owed(self, game: Game, secret: bool, step: Step | None = None) -> list["OwedRoll"]:
        theirs = (roll for roll in game.all(OwedRoll) if roll.rider_id == self.id and roll.secret == secret)
        return [roll for roll in theirs if step in (None, roll.step)]

    def known_to_owe(self, game: Game, secrets_too: bool) -> list["OwedRoll"]:
        return self.owed(game, secret=False) + (self.owed(game, secret=True) if secrets_too else [])

    def waive(self, game: Game, secret: bool, step: Step | None = None) -> None:
        for roll in self.owed(game, secret, step):
            game.remove(roll)

    def move_to(self, place: Place, secret: bool) -> None:
        self.place, self.is_left_behind = place, place == "off"
        if not secret:
            self.show_at(place)
            self.open_moves += 1

    def show_at(self, place: Place) -> None:
        self.seen_at, self.seen_left_behind = place, place == "off"

    def screen(self, game: Game) -> tuple[str, str] | None:
        steps = ", ".join(roll.step for roll in self.known_to_owe(game, secrets_too=True))
        if not self.is_present(game) or (self.place == "off" and not steps and not self.damage):
            return None
        where = WHEREABOUTS[self.place] + " (in secret)" * (self.place != self.seen_at)
        state = self.state(game, for_gm=True)
        # The screen is an embed, where a mention may show as a bare number.
        name = self.person(game).gm_name if self.sheet_id or self.name == UNNAMED else escape(self.name)
        return "Train", dotted(f"**{name}** {where}", state, steps and f"next: {steps}", self.listed_bonuses)


class OwedRoll(Entity):
    """The next step of a chain. Its button holds only the id, and so works again after an undo and never twice."""

    kind = "train_roll"

    step: Step
    conditions: Conditions
    # Where they would fall from, and so where they climb back to.
    place: Aboard = "roof"
    # A drop onto the roof, in place of a fall from the train.
    drop: int = 0
    rider_id: int = 0
    secret: bool = False

    @property
    def is_forced(self) -> bool:
        """Staying prone is the rider's own choice."""
        return self.step != "Stand up"


def riders(game: Game) -> list[Rider]:
    """By name, since the order in which they joined could betray a secret roll."""
    present = (rider for rider in game.all(Rider) if rider.is_present(game))
    return sorted(present, key=lambda rider: key(rider.person(game).name))


def in_view(game: Game) -> list[Rider]:
    return [rider for rider in riders(game) if not rider.is_hidden(game)]
