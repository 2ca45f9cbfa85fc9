"""How a round stands: who acts when, who is awaited, and what each may do."""

from dataclasses import dataclass
from typing import ClassVar

from pulpbot.core.account import figures, read_by
from pulpbot.core.action import Action
from pulpbot.core.activity import Activity
from pulpbot.core.messages import GM, TABLE, Audience, Button, Card, Menu, player
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.declarations import CancelDeclaration, Declaration, Moment, PausedRound, yet_to_declare
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.words.text import lines, listed, small


@dataclass(frozen=True)
class Step:
    moment: Moment
    declaration: Declaration
    actor: Investigator
    number: int


def steps_of(game: Game, kind: type[Declaration]) -> list[Step]:
    steps = [
        Step(moment, declaration, actor, number)
        for declaration in game.all(kind)
        if (actor := declaration.actor(game)) and not actor.down
        for number, moment in enumerate(declaration.moments(game, actor))
    ]
    return sorted(steps, key=lambda step: step.moment, reverse=True)


class PartOfRound(Declaration, Activity):
    """A round is stored as its declarations, so that each can be undone alone. The oldest speaks for the round."""

    declare_with: ClassVar[str]
    heading: ClassVar[str]

    def play(self) -> Action:
        raise NotImplementedError

    def is_under_way(self, game: Game) -> bool:
        """An NPC's declaration is secret and stands from round to round, so it does not begin one."""
        is_paused = any(paused.rules == self.kind for paused in game.all(PausedRound))
        known = (each for each in game.all(type(self)) if is_paused or each._player(game))
        return next(known, None) is self

    def status(self, game: Game, reader: Audience) -> Card:
        """Players see no NPC in it: not when he acts, nor that he will."""
        order = (figures(step.actor, f"`{step.moment}` ", step.actor) for step in steps_of(game, type(self)))
        text = read_by(reader, *order) or f"Nobody yet. Declare with `{self.declare_with}`."
        awaited = listed(yet_to_declare(game))
        return Card(title="Order of action, by DEX", text=lines(text, small(awaited and f"Yet to declare: {awaited}")))

    def choices(self, game: Game, reader: Audience) -> list[Menu | Button]:
        if game.all(PausedRound):
            questions = self.questions(game, game.all(Investigator)) if reader == GM else []
            return [question.control for question in questions if question.control]
        actors = (each.actor(game) for each in game.all(type(self)))
        own = [actor for actor in actors if actor and actor.owner and player(actor.owner) == reader]
        may_play = reader == GM or (bool(own) and not game.header.gms)
        return [
            *[Button(label=f"Play the {self.heading.lower()}", action=self.play(), style="main")] * may_play,
            *(Button(label=f"Take back {actor.name}'s", action=CancelDeclaration(name=actor.name)) for actor in own),
        ]

    def awaited(self, game: Game) -> list[Audience]:
        owners = () if game.all(PausedRound) else dict.fromkeys(sheet.owner for sheet in yet_to_declare(game))
        return [player(owner) for owner in owners if owner] or [GM if game.header.gms else TABLE]

    def _player(self, game: Game) -> int | None:
        actor = self.actor(game)
        return actor.owner if actor and not actor.down else None


class ShowOrder(Action):
    declaration: ClassVar[type[PartOfRound]]

    def resolve(self, turn: Turn) -> None:
        turn.show(self.declaration().status(turn.game, GM if turn.is_gm else player(turn.caller.user_id)))
