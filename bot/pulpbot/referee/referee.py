"""One action, one transaction: find the game, check the seat, resolve, commit."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from weakref import WeakValueDictionary

from pulpbot.dice.source import DiceCup, RecordedDice
from pulpbot.game import scene
from pulpbot.game.action import Action
from pulpbot.game.messages import ASKER, GM, TABLE, Button, Card, Form, Message
from pulpbot.game.refusal import Objection, Refusal
from pulpbot.game.state import Change, Entity, Game, Header
from pulpbot.game.text import counted
from pulpbot.game.turn import Asker, Caller, Turn
from pulpbot.referee.errand import Errand, Export
from pulpbot.referee.inbox import ShowInbox
from pulpbot.referee.pace import Pace, Queues
from pulpbot.store import controls, games, held, log, trackers
from pulpbot.store.connection import Connection, Sql
from pulpbot.store.database import Database
from pulpbot.store.log import LogEntry
from pulpbot.store.trackers import Tracker

_NOT_ADDED = "That takes a server that has added me. Here you have `/roll`, `/odds`, `/rules`, `/macro` and `/help`."


@dataclass(frozen=True)
class Press:
    """A button, menu or form, with whatever was picked or typed."""

    token: str
    answers: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    """What to send, now that it is committed."""

    messages: Sequence[Message]
    game_id: int = 0
    gms: Sequence[int] = ()
    # Public messages are the reply itself, unless this is set: then they are posted at the table, apart from it.
    posts_apart: bool = False
    table: int | None = None
    form: Form | None = None
    tracker_changed: bool = False


class Referee:
    def __init__(
        self, database: Database, dice: DiceCup, wall_clock: Callable[[], datetime], pace: Pace | None = None
    ) -> None:
        self._database = database
        self._dice = dice
        self._wall_clock = wall_clock
        self._tracker_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._queues = Queues()
        # With none, a user may send commands as fast as a script does.
        self.pace = pace

    async def run(self, caller: Caller, request: Action | Press) -> Outcome:
        try:
            if self.pace:
                self.pace.admit(caller.user_id)
            async with self._queues.of(caller), self._database.transaction() as db:
                game, action = await _open(db.inline, caller, request)
                if self.pace and action.slow:
                    self.pace.admit_slow(caller.user_id)
                if not isinstance(action, Export):
                    outcome = await self._resolve(db, game, caller, action)
            if isinstance(action, Export):
                return await self._export(game, caller, action)
            sequel = await action.afterwards(self._database, game.id) if isinstance(action, Errand) else None
            return await self.run(caller, sequel) if sequel else outcome
        except Refusal as refusal:
            buttons = []
            # Only `_resolve` objects, so by now the game and the action are known.
            if isinstance(refusal, Objection) and caller.user_id in game.header.gms:
                buttons = [Button(label="Do it anyway", action=action.but(forced=True), once=True)]
                async with self._database.transaction() as db:
                    await controls.keep(db.inline, game.id, buttons)
            return Outcome([Message(audience=ASKER, card=Card(text=str(refusal)), controls=tuple(buttons))])

    async def is_slow(self, request: Action | Press) -> bool:
        if isinstance(request, Action):
            return request.slow
        async with self._database.reading() as db:
            control = await controls.find(db.inline, request.token)
        return control is not None and control.action.slow

    async def look(self, caller: Caller) -> Asker:
        """The caller's game, for reading only."""
        async with self._database.reading() as db:
            if caller.is_guest:
                game = None
            elif caller.guild_id is None:
                game = await games.last_run_by(db.inline, caller.user_id)
            else:
                game = await games.in_channel(db.inline, caller.guild_id, caller.home_channel_id)
        return Asker(game or Game(0, Header(), {}), caller)

    @asynccontextmanager
    async def tracker(self, game_id: int) -> AsyncIterator[Tracker | None]:
        """A game's tracker as it is now, for one sender at a time. Where the sender leaves it is saved."""
        async with self._tracker_locks.setdefault(game_id, asyncio.Lock()):
            async with self._database.reading() as db:
                tracker = await trackers.find(db.inline, game_id)
            posted = tracker and tracker.posted
            yield tracker
            if tracker and tracker.posted != posted:
                async with self._database.transaction() as db:
                    await trackers.move(db.inline, game_id, tracker.posted)

    async def hold(self, game_id: int, user_id: int, messages: Sequence[Message]) -> None:
        async with self._database.transaction() as db:
            await held.hold(db.inline, game_id, user_id, messages)

    async def _export(self, game: Game, caller: Caller, action: Export) -> Outcome:
        async with self._database.reading_at_length() as db:
            # Read again, so that the seats, the ids and the log are all of one moment.
            game = await games.by_id(db, game.id) or Game(game.id, Header(), {})
            turn = Turn(game, caller, self._dice.open, self._dice.secret)
            if action.gm_only:
                turn.need_gm_seat()
            await action.run(turn, db)
        return Outcome(turn.messages, game.id, game.header.gms)

    async def _resolve(self, connection: Connection, game: Game, caller: Caller, action: Action) -> Outcome:
        db, before = connection.inline, game.header.snapshot()
        dice, secret_dice = RecordedDice(self._dice.open), RecordedDice(self._dice.secret)
        turn = Turn(game, caller, dice, secret_dice, forced=action.forced)
        in_dm = caller.guild_id is None
        posts_apart = (turn.is_gm or (in_dm and game.header.table is not None)) and not action.always_in_place
        if action.gm_only:
            turn.need_gm_seat()
        if isinstance(action, Errand):
            await action.run(turn, connection)
            if action.erases:
                return Outcome(turn.messages, game.id, before.gms, posts_apart, before.table or caller.channel_id)
        else:
            scene.resolve(turn, action)

        events = [message for message in turn.messages if message.audience != ASKER]
        if not in_dm and not action.always_in_place and any(message.audience == TABLE for message in events):
            _move_table(game.header, caller.channel_id, by_player=not posts_apart)
        changes = game.changes()
        tracker_changed = bool(changes) and await _update_tracker(db, game, changes)
        if events or changes:
            # A full game can still get a GM, be exported and be left.
            if not isinstance(action, Errand) and game.header.gms == before.gms:
                await _need_room_in_log(db, game)
            views = (message.card.markdown.split("\n")[0] for message in turn.messages if message.audience == ASKER)
            entry = LogEntry(
                at=self._wall_clock(),
                actor_id=caller.user_id,
                actor_name=caller.name,
                by_gm=caller.user_id in before.gms,
                action=type(action).__name__,
                dice=dice.rolled,
                secret_dice=secret_dice.rolled,
                messages=events,
                receipt=next(views, ""),
                changes=changes,
            )
            can_undo = bool(changes) and (not isinstance(action, Errand) or action.can_undo)
            await games.save_changes(db, game.id, changes)
            await log.append(db, game.id, entry, can_undo)
        await _save_seats(db, turn, before)
        if not turn.forms:
            await _hand_over_held(db, turn, announce=not isinstance(action, ShowInbox))
        await controls.keep(db, game.id, [*turn.forms, *(c for message in turn.messages for c in message.controls)])
        form = turn.forms[0] if turn.forms else None
        return Outcome(turn.messages, game.id, game.header.gms, posts_apart, game.header.table, form, tracker_changed)


async def _open(db: Sql, caller: Caller, request: Action | Press) -> tuple[Game, Action]:
    if isinstance(request, Action):
        return await _game_for(db, caller, request.anywhere), request
    control = await controls.find(db, request.token)
    game = control and await games.by_id(db, control.game_id)
    if not control or not game:
        raise Refusal("That is too old, or belongs to a game that is no longer here. Type the command instead.")
    if control.spent:
        raise Refusal("That has already been done.")
    if await games.is_personal(db, game.id):
        # A guest's buttons are in others' reach, and each of them plays in their own game.
        game = await _game_for(db, caller, anywhere=True)
    elif caller.is_guest:
        raise Refusal(_NOT_ADDED)
    if control.once:
        await controls.spend(db, request.token)
    return game, control.action.but(**request.answers)


async def _game_for(db: Sql, caller: Caller, anywhere: bool) -> Game:
    if caller.guild_id is not None:
        game = await games.in_channel(db, caller.guild_id, caller.home_channel_id)
        game = game or await games.create(db, caller.guild_id, games.SERVER_WIDE, Header())
    elif anywhere:
        game = await games.in_channel(db, games.NO_SERVER, caller.user_id)
        game = game or await games.create(db, games.NO_SERVER, caller.user_id, Header())
    elif caller.is_guest:
        raise Refusal(_NOT_ADDED)
    else:
        game = await games.last_run_by(db, caller.user_id)
    if game is None:
        raise Refusal("In a DM that works only for a GM. Use it in your game's channel, or `/gm claim` there first.")
    return game


async def _need_room_in_log(db: Sql, game: Game) -> None:
    if await log.length(db, game.id) >= log.MOST_ENTRIES:
        raise Refusal(
            f"This game's log is full, at {log.MOST_ENTRIES:,} entries. Keep what you want with `/log export` and "
            "`/character export`, then start afresh: `/game new` or `/game delete`."
        )


async def _update_tracker(db: Sql, game: Game, changes: Sequence[Change]) -> bool:
    """Whether what the table sees of a scene is different. A secret that changes leaves the tracker untouched."""
    if scenes := game.all(scene.Scene):
        return await trackers.update(db, game.id, scenes[0].tracker(game))
    if any(issubclass(Entity.kinds[change.kind], scene.Scene) for change in changes):
        return await trackers.update(db, game.id, None)
    return False


def _move_table(header: Header, channel_id: int, by_player: bool) -> None:
    if header.table is None or (by_player and not header.table_is_fixed):
        header.table = channel_id


async def _save_seats(db: Sql, turn: Turn, before: Header) -> None:
    game = turn.game
    if game.header != before:
        await games.save_header(db, game)
    for gm in set(before.gms) - set(game.header.gms):
        await games.unseat(db, game.id, gm)
    for gm in game.header.gms:
        if gm == turn.caller.user_id or gm not in before.gms:
            await games.note_use(db, game.id, gm)


async def _hand_over_held(db: Sql, turn: Turn, announce: bool) -> None:
    waiting = await held.collect(db, turn.game.id, turn.caller.user_id)
    secrets = sum(message.audience == GM for message in waiting)
    if secrets and announce and turn.is_gm:
        turn.show(
            f"Your DMs are closed to me, so `/gm inbox` has {counted(secrets, 'new secret')} for you.",
            Button(label="Open inbox", action=ShowInbox()),
        )
    for message in waiting:
        if message.audience != GM:
            turn.show(message.card, *message.controls)
