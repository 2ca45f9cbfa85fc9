"""Putting the declarations in order, and playing them out."""

from dataclasses import dataclass, replace
from itertools import groupby

from pulpbot.game.messages import Card
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import known_sheets
from pulpbot.game.state import Game
from pulpbot.game.text import lines, listed, small
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.declarations import Declaration, Moment, in_turn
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
    declared = {step.actor.id for step in steps}
    awaited = listed(s for s in known_sheets(turn, Investigator) if not (s.is_npc or s.down or s.id in declared))
    text = lines(*(f"`{step.moment}` {step.actor.gm_name if turn.is_gm else step.actor}" for step in steps))
    text = text or f"Nobody yet. Declare with `{command}`."
    turn.show(Card(title="Order of action", text=lines(text, small(awaited and f"Yet to declare: {awaited}"))))


def play_round(turn: Turn, kind: type[Declaration], command: str) -> None:
    steps = _steps(turn.game, kind)
    if not steps:
        raise Refusal(
            lines(
                f"Nobody on their feet has declared. Each does so with `{command}`.",
                "Or give the NPCs guns, and add `target:players` here.",
            )
        )
    account = Account(turn)
    finished: set[int] = set()
    for moment, together in groupby(steps, lambda step: step.moment):
        # Taken before anyone acts, since people who act together can drop each other.
        fallen = {sheet.id for sheet in turn.game.all(Investigator) if sheet.down}
        for step in together:
            if step.declaration.id not in finished and not _take(replace(account, moment=str(moment)), step, fallen):
                finished.add(step.declaration.id)
    _clear(account, kind)
    account.tell()


def _take(account: Account, step: Step, fallen: set[int]) -> bool:
    actor, declaration = step.actor, step.declaration
    named = in_turn(step.number, declaration.targets(account.turn.game))
    targets = [target for target in named if target.id not in fallen]
    if actor.id in fallen or (declaration.target_ids and not targets):
        why = "is down, and acts no more." if actor.id in fallen else "has no target left standing."
        replace(account, unseen=actor.is_npc).say_deed(actor, why)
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
    account.aside(small(listed(keep_on) and f"Declarations stand for {listed(keep_on)}."))
