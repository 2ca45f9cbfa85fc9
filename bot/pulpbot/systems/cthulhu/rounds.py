"""Putting the declarations in order, and playing them out."""

from dataclasses import dataclass, replace
from itertools import cycle, groupby
from typing import ClassVar

from pulpbot.game.action import Action
from pulpbot.game.messages import Card
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import known_sheets
from pulpbot.game.state import Game
from pulpbot.game.text import lines, listed, small
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.declarations import (
    Declaration,
    Moment,
    declarations_of,
    find_targets,
    in_turn,
    record,
    yet_to_declare,
)
from pulpbot.systems.cthulhu.investigator import Investigator


@dataclass(frozen=True)
class Step:
    moment: Moment
    declaration: Declaration
    actor: Investigator
    number: int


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

    # For armed NPCs who have not declared.
    target: str | None = None

    def is_armed(self, npc: Investigator) -> bool:
        raise NotImplementedError

    def plain_fire(self, turn: Turn, npc: Investigator) -> Declaration:
        raise NotImplementedError

    def sum_up(self, account: Account, steps: list[Step]) -> None:
        """Whatever is told once, after the last action."""

    def resolve(self, turn: Turn) -> None:
        turn.leave_to_any_gm()
        holding_fire = listed(npc.gm_name for npc in self._order_idle_npcs(turn))
        steps = _steps(turn.game, self.declaration)
        if not steps:
            raise Refusal(
                lines(
                    f"Nobody on their feet has declared. Each does so with `{self.declare_with}`.",
                    "Or give the NPCs guns, and add `target:players` here.",
                )
            )
        account = Account(turn)
        _play(account, steps)
        self.sum_up(account, steps)
        _clear(account, self.declaration)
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


def _play(account: Account, steps: list[Step]) -> None:
    finished: set[int] = set()
    for moment, together in groupby(steps, lambda step: step.moment):
        # Taken before anyone acts, since people who act together can drop each other.
        fallen = {sheet.id for sheet in account.turn.game.all(Investigator) if sheet.down}
        for step in together:
            if step.declaration.id not in finished and not _take(replace(account, moment=str(moment)), step, fallen):
                finished.add(step.declaration.id)


def _take(account: Account, step: Step, fallen: set[int]) -> bool:
    actor, declaration = step.actor, step.declaration
    named = in_turn(step.number, declaration.targets(account.turn.game))
    # An investigator who stopped firing at someone hidden would show the table that he had dropped.
    targets = [target for target in named if target.id not in fallen or (target.hidden and not actor.is_npc)]
    if actor.id in fallen:
        if not actor.is_npc:
            account.say_deed(actor, "is down, and acts no more.")
        return False
    if declaration.target_ids and not targets:
        account.say_setback(actor, "has no target left standing.")
        return False
    return declaration.act(account.among(actor, *targets), actor, step.number, targets)


def _clear(account: Account, kind: type[Declaration]) -> None:
    """An NPC's declaration stands while he and a target do, so that the GM need not make it again."""
    game, keep_on = account.turn.game, []
    for declaration in game.all(kind):
        actor = declaration.actor(game)
        has_target = any(not target.down for target in declaration.targets(game))
        if actor and actor.is_npc and not actor.down and has_target and declaration.carry_over():
            keep_on.append(actor.gm_name)
        else:
            game.remove(declaration)
    account.footnote(listed(keep_on) and f"Declarations stand for {listed(keep_on)}.")
