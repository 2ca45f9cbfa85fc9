"""What both sets of house rules share: everyone declares, then the round plays out in order of DEX."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pulpbot.core.account import Account, Line, Part, deed, figures, plight
from pulpbot.core.messages import TABLE
from pulpbot.core.options import NAME
from pulpbot.core.state import Entity, Game
from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.acting import (
    InvestigatorAction,
    announce,
    is_stand_in,
    need_able,
    on_their_feet,
    signature,
)
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.options import CHARACTERISTIC, Group
from pulpbot.words.names import split_list, words
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import escape, lines, listed, small
from pulpbot.world.newcomers import newcomer_name
from pulpbot.world.sheets import Sheet, acting_sheet, find_targets_of, someone_called

MOST_STAND_INS = 30


@dataclass(frozen=True, order=True)
class Moment:
    """The greatest comes first. Equal moments are simultaneous."""

    prepared: bool
    dex: Fraction

    def __str__(self) -> str:
        return "first" if self.prepared else f"{round(float(self.dex), 2):g}"


class PausedRound(Entity):
    """A round that cannot go on until the GM has said what an earlier hit did."""

    kind = "paused round"

    # The `kind` of its declarations.
    rules: str
    # The first moment that is still to be played.
    moment: Moment
    # Declarations that have no more actions to take, and those who were dying when the round began.
    finished: list[int]
    dying: list[int]


@dataclass
class Shot:
    """One of someone's actions, in a round or outside one."""

    actor: Investigator
    targets: list[Investigator]
    # How many came before it.
    number: int = 0
    moment: Moment | None = None
    # They can take no more actions this round.
    is_last: bool = False

    @property
    def people(self) -> list[Investigator]:
        return [self.actor, *self.targets]

    @property
    def _opening(self) -> Line:
        """The moment at which an NPC acts would give his DEX away."""
        when = figures(self.actor, f"`{self.moment}` ", instead="`?` ") if self.moment else ""
        return figures(None, when, self.actor, " ")

    def told(self, *parts: Part, is_felt: bool = True) -> Line:
        """Someone hidden gives himself away by what a target in sight can feel."""
        return deed(self.people if is_felt else self.actor, self._opening, *parts)

    def stopped(self, why: str) -> Line:
        """Of an NPC, the table sees only that he does not act."""
        self.is_last = True
        return plight(self.actor, self._opening, why)


class Declaration(Entity):
    sheet_id: int | None = None
    # For someone with no sheet.
    stand_in: Investigator | None = None
    target_ids: list[int] = []
    # The GM has let them do it with a useless arm.
    overruled: bool = False

    def actor(self, game: Game) -> Investigator | None:
        sheet = self.stand_in or game.get(Investigator, self.sheet_id)
        return None if sheet is None or sheet.retired else sheet

    def targets(self, game: Game) -> list[Investigator]:
        found = (game.get(Investigator, target_id) for target_id in self.target_ids)
        return [target for target in found if target and not target.retired]

    def has_lapsed(self, game: Game) -> bool:
        """Whether the actor is down, or is an NPC whose targets all are."""
        actor = self.actor(game)
        if actor is None or actor.down:
            return True
        return actor.is_npc and bool(self.target_ids) and all(target.down for target in self.targets(game))

    def moments(self, game: Game, actor: Investigator) -> list[Moment]:
        raise NotImplementedError

    def hands(self, game: Game, actor: Investigator) -> int:
        """How many it takes."""
        raise NotImplementedError

    def obstacle(self, game: Game, actor: Investigator) -> str:
        return actor.incapacity(0 if self.overruled else self.hands(game, actor))

    def questions(self, game: Game, people: list[Investigator]) -> list[Line]:
        """What the GM must settle before any of these people acts or is shot at."""
        return []

    def act(self, turn: Turn, shot: Shot) -> Account:
        raise NotImplementedError

    def deed(self) -> str:
        raise NotImplementedError

    def carry_over(self) -> bool:
        """Make it fit to repeat next round, if it can be."""
        raise NotImplementedError

    def summary(self, game: Game, actor: Investigator) -> str:
        at = listed(self.targets(game))
        moments = self.moments(game, actor)
        by_dex = ", ".join(str(moment) for moment in moments if not moment.prepared)
        when = ", then ".join(filter(None, ["first" * moments[0].prepared, by_dex and f"on DEX {by_dex}"]))
        return f"{self.deed()}{at and ' at '}{at} ({when})"

    def screen(self, game: Game) -> tuple[str, str] | None:
        actor = self.actor(game)
        if actor is None or self.has_lapsed(game):
            return None
        return "Declared", f"**{actor.gm_name}** will {self.summary(game, actor)}"


def find_targets(turn: Turn, typed: str | None) -> list[Investigator]:
    return find_targets_of(turn, Investigator, typed) if typed else []


def spare_friends(actor: Investigator, typed: str | None, targets: list[Investigator]) -> None:
    """Someone on the actor's own side is a target only by name, or by a word for that side."""
    friends = listed(each for each in targets if each is not actor and each.is_npc == actor.is_npc)
    if friends and any(
        words(part)[-1:] in [("all",), ("everyone",), ("everybody",)] for part in split_list(typed or "")
    ):
        others = "players" if actor.is_npc else "foes"
        raise Refusal(f"That would take in {friends} too. Name those you mean, or use `target:{others}`.")


def in_turn(number: int, targets: list[Investigator]) -> list[Investigator]:
    """This action's own target first. There is one to an action, and the last takes any actions left."""
    own = min(number, len(targets) - 1)
    return targets[own:] + targets[:own]


def declarations_of(game: Game, actor: Investigator) -> list[Declaration]:
    def is_theirs(other: Investigator | None) -> bool:
        return other is not None and (other.id, other.owner, other.name) == (actor.id, actor.owner, actor.name)

    return [declaration for declaration in game.all(Declaration) if is_theirs(declaration.actor(game))]


def record(game: Game, declaration: Declaration, actor: Investigator, targets: Sequence[Investigator]) -> None:
    for earlier in declarations_of(game, actor):
        game.remove(earlier)
    declaration.stand_in, declaration.sheet_id = (actor, None) if is_stand_in(actor) else (None, actor.id)
    declaration.target_ids = [target.id for target in targets if target is not actor]
    game.add(declaration)


def yet_to_declare(game: Game) -> list[Investigator]:
    standing = [sheet for sheet in game.all(Investigator) if not (sheet.is_npc or sheet.retired or sheet.down)]
    return [sheet for sheet in standing if not declarations_of(game, sheet)]


class Declarer(InvestigatorAction):
    who: Group = None
    name: Annotated[str | None, NAME, "For someone with no sheet"] = None

    def declarers(self, turn: Turn) -> list[Investigator]:
        if self.who or not self.name:
            return self.actors(turn)
        if someone_called(turn, Sheet, self.name):
            return [acting_sheet(turn, Investigator, self.name)]
        return [Investigator(name=newcomer_name(turn, self.name), owner=None if turn.is_gm else turn.caller.user_id)]


class DeclareGunfire(Declarer):
    target: str | None = None
    dex: Annotated[int | None, CHARACTERISTIC, "From your sheet if left out"] = None

    def plan(self, turn: Turn, actor: Investigator) -> Declaration:
        raise NotImplementedError

    def resolve(self, turn: Turn) -> None:
        actors, targets = on_their_feet(self.declarers(turn)), find_targets(turn, self.target)
        if turn.game.all(PausedRound):
            turn.object("This turn is half played, and waits for the GM to give a hit its damage. Declare after that.")
        if targets and all(each.down for each in targets):
            raise Refusal(f"{targets[0]} is already down. Name someone standing: `/npc list` shows who is.")
        plans = []
        for actor in actors:
            need_able(turn, actor)
            if len(targets) == 1 and targets[0] is actor:
                raise Refusal(f"{escape(actor.name)} would be their own `target`. Name someone else, or leave it out.")
            spare_friends(actor, self.target, targets)
            declaration = self.plan(turn, actor)
            hands = declaration.hands(turn.game, actor)
            need_able(turn, actor, hands)
            declaration.overruled = bool(actor.incapacity(hands))
            record(turn.game, declaration, actor, targets)
            # A name that a player makes up does not say whose doing it is.
            signed = signature(turn) if self.name and is_stand_in(actor) else ""
            plans.append((actor, lines(f"will {declaration.summary(turn.game, actor)}", signed)))
        announce(turn, plans)
        if any(not (actor.is_npc or is_stand_in(actor)) for actor in actors) and not yet_to_declare(turn.game):
            turn.tell(TABLE, small("Everyone has declared."))
        mine = [each for each in turn.game.all(Declaration) if each.stand_in and each.stand_in.owner == actors[0].owner]
        if len(mine) > MOST_STAND_INS:
            raise Refusal(f"You can declare for at most {MOST_STAND_INS} people who have no sheet.")


class CancelDeclaration(Declarer):
    def resolve(self, turn: Turn) -> None:
        actors = [actor for actor in self.declarers(turn) if declarations_of(turn.game, actor)]
        if not actors:
            raise Refusal("There is no declaration to take back. For someone with no sheet, give the same `name`.")
        for actor in actors:
            for declaration in declarations_of(turn.game, actor):
                turn.game.remove(declaration)
        announce(turn, [(actor, "will do nothing.") for actor in actors])
