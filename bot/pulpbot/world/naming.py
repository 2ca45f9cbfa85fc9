"""Giving people names that are unique, and whose numbers never hint at anyone hidden."""

import re
from collections.abc import Sequence

from pulpbot.core.messages import GM
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.words.names import key
from pulpbot.words.people import GROUP_WORDS
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import clean_name, escape, listed, quoted
from pulpbot.world.sheets import S, Seat, Sheet

MOST_HEROES_EACH = 25
_ANOTHER_NAME = "Choose another name."


def split_number(name: str) -> tuple[str, int]:
    """`Thug 2` is ("Thug", 2). A name with no number counts as the first."""
    match = re.fullmatch(r"(.*?\w.*?)[ #]*([0-9]{1,3})", name)
    return (match[1], int(match[2])) if match and not match[1][-1].isdigit() else (name, 1)


def _present(game: Game) -> list[Sheet]:
    return [sheet for sheet in game.all(Sheet) if not sheet.retired]


def _namesakes(game: Game, name: str) -> list[Sheet]:
    stem = key(split_number(name)[0])
    return [sheet for sheet in _present(game) if key(split_number(sheet.name)[0]) == stem]


def _usable_name(typed: str) -> str:
    name = clean_name(typed)
    if key(name) in GROUP_WORDS:
        raise Refusal(f"{quoted(name)} means a whole group in commands. Choose another name, such as `Dan`.")
    return name


def holder_of(game: Game, name: str, besides: Sheet) -> Sheet | None:
    """Whoever else has this name. Someone hidden counts only against another who is hidden."""
    rivals = (other for other in _present(game) if other is not besides and (besides.hidden or not other.hidden))
    return next((other for other in rivals if key(other.name) == key(name)), None)


def rename(game: Game, sheet: Sheet, typed: str, advice: str = _ANOTHER_NAME) -> None:
    """A hidden namesake gives way, since refusing the name would give him away."""
    name = _usable_name(typed)
    if other := holder_of(game, name, besides=sheet):
        raise Refusal(f"This game already has someone called {escape(other.name)}. {advice}")
    sheet.name = name
    _move_hidden_aside(game, name)


def rename_and_warn(turn: Turn, sheet: Sheet, typed: str, advice: str = _ANOTHER_NAME) -> None:
    """The GM must hear if a hidden NPC gave way, or their next command would go to the wrong person."""
    hidden = [(other, other.name) for other in _present(turn.game) if other.hidden and other is not sheet]
    rename(turn.game, sheet, typed, advice)
    if moves := listed(f"{escape(old)} is now {other.gm_name}" for other, old in hidden if other.name != old):
        turn.tell(GM, f"The name {escape(sheet.name)} has been taken, so {moves}.")


def need_room_for_hero(game: Game, owner: int) -> None:
    if sum(sheet.owner == owner for sheet in _present(game)) >= MOST_HEROES_EACH:
        raise Refusal(f"A player can have at most {MOST_HEROES_EACH} characters. Make room: `/character retire`.")


def add_hero(turn: Turn, sheet: S) -> S:
    """Bring a new sheet into the game as the caller's active character."""
    sheet.owner = turn.caller.user_id
    need_room_for_hero(turn.game, sheet.owner)
    rename_and_warn(turn, turn.game.add(sheet), sheet.name)
    turn.game.one(Seat, turn.caller.user_id).active_sheet = sheet.id
    return sheet


def add_npcs(game: Game, npcs: Sequence[Sheet], hidden: bool) -> None:
    """Bring in NPCs who share a name, numbered as they need to be."""
    for npc in npcs:
        npc.name, npc.hidden = _usable_name(npc.name), True
        game.add(npc)
    if hidden:
        _number_on(npcs, after=[sheet for sheet in _namesakes(game, npcs[0].name) if sheet.id < npcs[0].id])
    else:
        bring_into_view(game, npcs)


def bring_into_view(game: Game, npcs: Sequence[Sheet]) -> None:
    """Number them in the order they appear, whatever they were called while hidden."""
    for stem in dict.fromkeys(key(split_number(npc.name)[0]) for npc in npcs):
        arriving = [npc for npc in npcs if key(split_number(npc.name)[0]) == stem]
        seen = [sheet for sheet in _namesakes(game, arriving[0].name) if not sheet.hidden]
        for npc in arriving:
            if npc.numbered_by_bot:
                npc.name = split_number(npc.name)[0]
            npc.hidden = False
        _number_on(arriving, after=seen)
        _move_hidden_aside(game, arriving[0].name)


def _number_on(sheets: Sequence[Sheet], after: list[Sheet]) -> None:
    """A name that the GM typed whole, such as `Agent 13`, is kept if it is free."""
    taken = {split_number(sheet.name)[1] for sheet in after}
    if len(sheets) == 1 and split_number(sheets[0].name)[1] not in taken:
        sheets[0].numbered_by_bot = False
        return
    for number, sheet in enumerate(sheets, max(taken, default=0) + 1):
        sheet.name, sheet.numbered_by_bot = f"{split_number(sheet.name)[0]} {number}", True


def _move_hidden_aside(game: Game, name: str) -> None:
    namesakes = _namesakes(game, name)
    seen = [sheet for sheet in namesakes if not sheet.hidden]
    hidden = [sheet for sheet in namesakes if sheet.hidden]
    if {split_number(sheet.name)[1] for sheet in seen} & {split_number(sheet.name)[1] for sheet in hidden}:
        _number_on(hidden, after=seen)
