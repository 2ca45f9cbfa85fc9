"""Whoever makes checks on the train. A rider needs no sheet, and takes only a name from one."""

import re
from typing import Literal

from pulpbot.game.names import Names, key
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import Sheet, acting_sheet, active_sheet, known_sheets, sheet_names
from pulpbot.game.state import Entity, Game
from pulpbot.game.text import clean_name, dotted, escape, mention
from pulpbot.game.turn import Asker
from pulpbot.systems.train.scene import Conditions
from pulpbot.systems.train.tables import Aboard

Place = Literal["roof", "inside", "off"]
Step = Literal["Reflex save", "Climb back", "Fall", "Stand up", "Keep balance"]

WHEREABOUTS: dict[Place, str] = {"roof": "on the roof", "inside": "inside the train", "off": "off the train"}
# A player whom the GM has only mentioned.
_UNNAMED = "Player"


class Rider(Entity):
    kind = "train_rider"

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

    def sheet(self, game: Game) -> Sheet | None:
        return game.get(Sheet, self.sheet_id)

    def is_hidden(self, game: Game) -> bool:
        sheet = self.sheet(game)
        return sheet is not None and sheet.hidden

    def plain_name(self, game: Game) -> str:
        return (self.sheet(game) or self).name

    def public_name(self, game: Game) -> str:
        if sheet := self.sheet(game):
            return str(sheet)
        return mention(self.owner) if self.owner else escape(self.name)

    def gm_name(self, game: Game) -> str:
        sheet = self.sheet(game)
        return sheet.gm_name if sheet else self.public_name(game)

    def is_present(self, game: Game) -> bool:
        sheet = self.sheet(game)
        return not sheet.retired if sheet else self.sheet_id is None

    @property
    def listed_bonuses(self) -> str:
        return ", ".join(f"{skill} {bonus:+}" for skill, bonus in self.bonuses.items())

    def owed(self, game: Game, secret: bool) -> list["OwedRoll"]:
        return [roll for roll in game.all(OwedRoll) if roll.rider_id == self.id and roll.secret == secret]

    def move_to(self, place: Place, secret: bool) -> None:
        self.place, self.is_left_behind = place, place == "off"
        if not secret:
            self.show_at(place)
            self.open_moves += 1

    def show_at(self, place: Place) -> None:
        self.seen_at, self.seen_left_behind = place, place == "off"

    def screen(self, game: Game) -> tuple[str, str] | None:
        steps = ", ".join(roll.step for secret in (False, True) for roll in self.owed(game, secret))
        if not self.is_present(game) or (self.place == "off" and not steps):
            return None
        where = WHEREABOUTS[self.place] + " (in secret)" * (self.place != self.seen_at)
        # The screen is an embed, where a mention may show as a bare number.
        name = self.gm_name(game) if self.sheet_id or self.name == _UNNAMED else escape(self.name)
        return "Train", dotted(f"**{name}** {where}", steps and f"next: {steps}", self.listed_bonuses)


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
    def is_urgent(self) -> bool:
        """They are falling, or about to."""
        return self.step in ("Reflex save", "Climb back", "Fall")


def riders(game: Game) -> list[Rider]:
    """By name, since the order in which they joined could betray a secret roll."""
    present = (rider for rider in game.all(Rider) if rider.is_present(game))
    return sorted(present, key=lambda rider: key(rider.plain_name(game)))


def sheetless_names(game: Game) -> Names[Rider]:
    """For the GM alone: some of them the table has never met."""
    return Names([rider for rider in riders(game) if rider.sheet_id is None], lambda rider: [rider.name])


def find_rider(asker: Asker, who: str | None) -> Rider:
    """A newcomer is not yet part of the game, and joins it only when there is something to remember."""
    if who is None:
        return _of_caller(asker)
    if asker.is_gm:
        return _named_by_gm(asker, who)
    if active_sheet(asker) is None:
        raise Refusal("Leave out `who` to roll for yourself, as in `/train roof bonus:4`. You need no sheet.")
    return _of_sheet(asker.game, acting_sheet(asker, Sheet, who))


def _of_sheet(game: Game, sheet: Sheet) -> Rider:
    known = (rider for rider in game.all(Rider) if rider.sheet_id == sheet.id)
    return next(known, Rider(name=sheet.name, owner=sheet.owner, sheet_id=sheet.id))


def _of_caller(asker: Asker) -> Rider:
    if sheet := active_sheet(asker):
        return _of_sheet(asker.game, sheet)
    rider = _of_user(asker.game, asker.caller.user_id)
    rider.name = asker.caller.name
    return rider


def _of_user(game: Game, user_id: int) -> Rider:
    known = (rider for rider in game.all(Rider) if rider.sheet_id is None and rider.owner == user_id)
    return next(known, Rider(name=_UNNAMED, owner=user_id))


def _named_by_gm(asker: Asker, who: str) -> Rider:
    """A sheet, someone already aboard, a player by @mention, or else a new NPC of that name."""
    game = asker.game
    if mentioned := re.fullmatch(r"<@!?([1-9][0-9]{0,18})>", who.strip()):
        user_id = int(mentioned[1])
        sheets = [sheet for sheet in known_sheets(asker, Sheet) if sheet.owner == user_id]
        if len(sheets) > 1:
            raise Refusal(f"{mention(user_id)} has several characters. Name one, as in `who:{sheets[0].name}`.")
        return _of_sheet(game, sheets[0]) if sheets else _of_user(game, user_id)
    sheets_named, sheetless = sheet_names(asker, known_sheets(asker, Sheet)), sheetless_names(game)
    is_exact = any(key(rider.name) == key(who) for rider in sheetless.things)
    if not is_exact and sheets_named.matches(who):
        return _of_sheet(game, sheets_named.pick(who, "character"))
    return sheetless.pick(who, "rider") if sheetless.matches(who) else Rider(name=clean_name(who))
