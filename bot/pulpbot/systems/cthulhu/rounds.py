"""Playing the declarations out."""

from itertools import cycle, groupby
from typing import Annotated, ClassVar, cast

from pulpbot.core.account import Account, among, over, secret, tell
from pulpbot.core.action import Action
from pulpbot.core.state import Entity, Game
from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.declarations import (
    Declaration,
    PausedRound,
    Shot,
    declarations_of,
    find_targets,
    in_turn,
    record,
)
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.order import PartOfRound, Step, steps_of
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines, listed, small
from pulpbot.world.chronicle import Chronicle
from pulpbot.world.clock import Effort, Living
from pulpbot.world.options import SEVERAL
from pulpbot.world.sheets import known_sheets


class LooseEnd(Living):
    """A choice that gunfire has left to the GM. It lapses with the next round, or when the game moves on."""

    kind = "loose end"

    # In the log.
    place: str

    def live(self, turn: Turn, seconds: int, activity: Effort) -> None:
        turn.game.remove(self)

    def is_past(self, game: Game) -> bool:
        return self.place != game.one(Chronicle).place


class PlayRound(Action):
    """Each set of house rules says what its declarations are, and how an NPC fires when given only a target."""

    declaration: ClassVar[type[PartOfRound]]

    target: Annotated[str | None, SEVERAL, "Whom armed NPCs fire at if they have not declared, such as players"] = None

    def is_armed(self, npc: Investigator) -> bool:
        raise NotImplementedError

    def plain_fire(self, turn: Turn, npc: Investigator) -> Declaration:
        raise NotImplementedError

    def sum_up(self, game: Game, steps: list[Step]) -> Account:
        """Whatever is told once, after the last action."""
        yield from ()

    def resolve(self, turn: Turn) -> None:
        turn.leave_to_any_gm()
        is_paused = bool(turn.game.all(PausedRound))
        heading = f"**{self.declaration.heading}**{', continued' * is_paused}"
        account = list(resume(turn) if is_paused else self._play_afresh(turn))
        tell(turn, over(heading, *account), *account)

    def _play_afresh(self, turn: Turn) -> Account:
        game, holding_fire = turn.game, listed(npc.gm_name for npc in self._order_idle_npcs(turn))
        steps = steps_of(game, self.declaration)
        if not steps:
            raise Refusal(
                lines(
                    f"Nobody on their feet has declared. Each does so with `{self.declaration.declare_with}`.",
                    "Or give the NPCs guns, and add `target:players` here.",
                )
            )
        for loose_end in game.all(LooseEnd):
            game.remove(loose_end)
        dying = [sheet.id for sheet in game.all(Investigator) if sheet.condition == "dying"]
        progress = PausedRound(rules=self.declaration.kind, moment=steps[0].moment, finished=[], dying=dying)
        yield from _play(turn, steps, progress)
        yield from self.sum_up(game, steps)
        yield from _clear(game, progress)
        yield secret(small(holding_fire and f"{holding_fire} had no target. Add `target:players`."))

    def _order_idle_npcs(self, turn: Turn) -> list[Investigator]:
        """Share the targets out among armed NPCs in sight who have not declared. Returns any left without one."""
        targets = [each for each in find_targets(turn, self.target) if not each.down]
        standing = [npc for npc in known_sheets(turn, Investigator) if npc.is_npc and not (npc.hidden or npc.down)]
        armed = [npc for npc in standing if self.is_armed(npc) and npc not in targets]
        idle = [npc for npc in armed if all(each.has_lapsed(turn.game) for each in declarations_of(turn.game, npc))]
        for npc, victim in zip(idle, cycle(targets)):
            record(turn.game, self.plain_fire(turn, npc), npc, [victim])
        return [] if targets else idle


def resume(turn: Turn) -> Account:
    """Play on, if a round is waiting."""
    for paused in turn.game.all(PausedRound):
        turn.game.remove(paused)
        steps = [step for step in steps_of(turn.game, _rules_of(paused)) if step.moment <= paused.moment]
        yield from _play(turn, steps, paused)
        yield from _clear(turn.game, paused)


def _rules_of(progress: PausedRound) -> type[Declaration]:
    return cast(type[Declaration], Entity.kinds[progress.rules])


def _play(turn: Turn, steps: list[Step], progress: PausedRound) -> Account:
    game = turn.game
    for progress.moment, group in groupby(steps, lambda step: step.moment):
        # Taken before anyone acts, since people who act together can drop each other.
        together = [
            (step.declaration, _shot(game, step), step.declaration.obstacle(game, step.actor))
            for step in group
            if step.declaration.id not in progress.finished
        ]
        for declaration, shot, incapacity in together:
            if not incapacity and (questions := declaration.questions(game, shot.people[:2])):
                game.add(progress)
                yield questions[0]
                yield secret(small("The turn goes on from here once the damage is known."))
                return
        for declaration, shot, incapacity in together:
            if declaration.id not in progress.finished:
                yield from _take(turn, declaration, shot, incapacity)
                progress.finished += [declaration.id] * shot.is_last


def _shot(game: Game, step: Step) -> Shot:
    # An investigator who stopped firing at someone hidden would show the table that he had dropped.
    named = in_turn(step.number, step.declaration.targets(game))
    targets = [target for target in named if not target.down or (target.hidden and not step.actor.is_npc)]
    return Shot(step.actor, targets, step.number, step.moment)


def _take(turn: Turn, declaration: Declaration, shot: Shot, incapacity: str) -> Account:
    if incapacity and shot.actor.is_npc and shot.actor.down:
        shot.is_last = True
    elif incapacity:
        yield shot.stopped(f"{incapacity}, and acts no more.")
    elif declaration.target_ids and not shot.targets:
        yield shot.stopped("has no target left standing.")
    else:
        yield from among(shot.people, declaration.act(turn, shot))


def _clear(game: Game, progress: PausedRound) -> Account:
    """An NPC's declaration stands while he and a target do, so that the GM need not make it again."""
    if game.all(PausedRound):
        return
    for sheet in game.all(Investigator):
        if sheet.id in progress.dying and sheet.condition == "dying" and not sheet.retired:
            yield sheet.die_of_wounds()
    keep_on = []
    for declaration in game.all(_rules_of(progress)):
        actor = declaration.actor(game)
        has_target = any(not target.down for target in declaration.targets(game))
        if actor and actor.is_npc and not actor.down and has_target and declaration.carry_over():
            keep_on.append(actor.gm_name)
        else:
            game.remove(declaration)
    yield secret(small(listed(keep_on) and f"Declarations stand for {listed(keep_on)}."))
