"""Putting the declarations in order, and playing them out."""

from dataclasses import dataclass, replace
from itertools import cycle, groupby
from typing import Annotated, ClassVar, cast

from pulpbot.core.action import Action
from pulpbot.core.messages import Card
from pulpbot.core.state import Entity, Game
from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.declarations import (
    Declaration,
    Moment,
    PausedRound,
    declarations_of,
    find_targets,
    in_turn,
    record,
    yet_to_declare,
)
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines, listed, small
from pulpbot.world.chronicle import Chronicle
from pulpbot.world.clock import Effort, Living
from pulpbot.world.options import SEVERAL
from pulpbot.world.sheets import known_sheets


@dataclass(frozen=True)
class Step:
    moment: Moment
    declaration: Declaration
    actor: Investigator
    number: int


class LooseEnd(Living):
    """A choice that gunfire has left to the GM. It lapses with the next round, or when the game moves on."""

    kind = "loose end"

    # In the log.
    place: str

    def live(self, turn: Turn, seconds: int, activity: Effort) -> None:
        turn.game.remove(self)

    def is_past(self, game: Game) -> bool:
        return self.place != game.one(Chronicle).place


def _steps(game: Game, kind: type[Declaration]) -> list[Step]:
    steps = [
        Step(moment, declaration, actor, number)
        for declaration in game.all(kind)
        if (actor := declaration.actor(game)) and not actor.down
        for number, moment in enumerate(declaration.moments(game, actor))
    ]
    return sorted(steps, key=lambda step: step.moment, reverse=True)


def show_order(turn: Turn, kind: type[Declaration], command: str) -> None:
    """Players see no NPC in it: not when he acts, nor that he will."""
    steps = [step for step in _steps(turn.game, kind) if turn.is_gm or not step.actor.is_npc]
    awaited = listed(yet_to_declare(turn))
    text = lines(*(f"`{step.moment}` {step.actor.gm_name if turn.is_gm else step.actor}" for step in steps))
    text = text or f"Nobody yet. Declare with `{command}`."
    turn.show(Card(title="Order of action, by DEX", text=lines(text, small(awaited and f"Yet to declare: {awaited}"))))


class PlayRound(Action):
    """Each set of house rules says what its declarations are, and how an NPC fires when given only a target."""

    declaration: ClassVar[type[Declaration]]
    declare_with: ClassVar[str]
    heading: ClassVar[str]

    target: Annotated[str | None, SEVERAL, "Whom armed NPCs fire at if they have not declared, such as players"] = None

    def is_armed(self, npc: Investigator) -> bool:
        raise NotImplementedError

    def plain_fire(self, turn: Turn, npc: Investigator) -> Declaration:
        raise NotImplementedError

    def sum_up(self, account: Account, steps: list[Step]) -> None:
        """Whatever is told once, after the last action."""

    def resolve(self, turn: Turn) -> None:
        turn.leave_to_any_gm()
        game, account = turn.game, Account(turn)
        if game.all(PausedRound):
            resume(account)
            account.put_heading(f"**{self.heading}**, continued")
            account.tell()
            return
        holding_fire = listed(npc.gm_name for npc in self._order_idle_npcs(turn))
        steps = _steps(game, self.declaration)
        if not steps:
            raise Refusal(
                lines(
                    f"Nobody on their feet has declared. Each does so with `{self.declare_with}`.",
                    "Or give the NPCs guns, and add `target:players` here.",
                )
            )
        for loose_end in game.all(LooseEnd):
            game.remove(loose_end)
        dying = [sheet.id for sheet in game.all(Investigator) if sheet.condition == "dying"]
        progress = PausedRound(rules=self.declaration.kind, moment=steps[0].moment, finished=[], dying=dying)
        is_over = _play(account, steps, progress)
        self.sum_up(account, steps)
        if is_over:
            _clear(account, progress)
        if holding_fire:
            account.footnote(f"{holding_fire} had no target. Add `target:players`.")
        account.put_heading(f"**{self.heading}**")
        account.tell()

    def _order_idle_npcs(self, turn: Turn) -> list[Investigator]:
        """Share the targets out among armed NPCs in sight who have not declared. Returns any left without one."""
        targets = [each for each in find_targets(turn, self.target) if not each.down]
        standing = [npc for npc in known_sheets(turn, Investigator) if npc.is_npc and not (npc.hidden or npc.down)]
        armed = [npc for npc in standing if self.is_armed(npc) and npc not in targets]
        idle = [npc for npc in armed if all(each.has_lapsed(turn.game) for each in declarations_of(turn.game, npc))]
        for npc, victim in zip(idle, cycle(targets)):
            record(turn.game, self.plain_fire(turn, npc), npc, [victim])
        return [] if targets else idle


def resume(account: Account) -> None:
    """Play on, if a round is waiting."""
    game = account.turn.game
    for paused in game.all(PausedRound):
        game.remove(paused)
        steps = [step for step in _steps(game, _rules_of(paused)) if step.moment <= paused.moment]
        if _play(account, steps, paused):
            _clear(account, paused)


def _rules_of(progress: PausedRound) -> type[Declaration]:
    return cast(type[Declaration], Entity.kinds[progress.rules])


def _play(account: Account, steps: list[Step], progress: PausedRound) -> bool:
    """Returns whether it got to the end."""
    game = account.turn.game
    for progress.moment, group in groupby(steps, lambda step: step.moment):
        # Taken before anyone acts, since people who act together can drop each other.
        together = [
            (step, _targets(game, step), step.declaration.obstacle(game, step.actor))
            for step in group
            if step.declaration.id not in progress.finished
        ]
        for step, targets, incapacity in together:
            if not incapacity and step.declaration.must_wait(account, [step.actor, *targets[:1]]):
                game.add(progress)
                account.footnote("The turn goes on from here once the damage is known.")
                return False
        for step, targets, incapacity in together:
            at_the_moment = replace(account, moment=str(step.moment))
            if step.declaration.id not in progress.finished and not _take(at_the_moment, step, targets, incapacity):
                progress.finished.append(step.declaration.id)
    return True


def _targets(game: Game, step: Step) -> list[Investigator]:
    # An investigator who stopped firing at someone hidden would show the table that he had dropped.
    named = in_turn(step.number, step.declaration.targets(game))
    return [target for target in named if not target.down or (target.hidden and not step.actor.is_npc)]


def _take(account: Account, step: Step, targets: list[Investigator], incapacity: str) -> bool:
    actor, declaration = step.actor, step.declaration
    if incapacity:
        if not (actor.is_npc and actor.down):
            account.say_setback(actor, f"{incapacity}, and acts no more.")
        return False
    if declaration.target_ids and not targets:
        account.say_setback(actor, "has no target left standing.")
        return False
    return declaration.act(account.among(actor, *targets), actor, step.number, targets)


def _clear(account: Account, progress: PausedRound) -> None:
    """An NPC's declaration stands while he and a target do, so that the GM need not make it again."""
    game, keep_on = account.turn.game, []
    for sheet in game.all(Investigator):
        if sheet.id in progress.dying and sheet.condition == "dying" and not sheet.retired:
            account.say_of(sheet, sheet.die_of_wounds())
    for declaration in game.all(_rules_of(progress)):
        actor = declaration.actor(game)
        has_target = any(not target.down for target in declaration.targets(game))
        if actor and actor.is_npc and not actor.down and has_target and declaration.carry_over():
            keep_on.append(actor.gm_name)
        else:
            game.remove(declaration)
    account.footnote(listed(keep_on) and f"Declarations stand for {listed(keep_on)}.")
