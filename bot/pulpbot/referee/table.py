"""The table: the channel where a GM's public results are posted."""

from collections.abc import Sequence

from pulpbot.game.action import Action
from pulpbot.game.rolls import Share, is_plain_roll
from pulpbot.game.scene import Scene
from pulpbot.game.sheets import Seat, active_sheet
from pulpbot.game.state import Change, Entity, Header
from pulpbot.game.turn import Turn

_PLACES_REMEMBERED = 20


def posts_at_table(turn: Turn, action: Action) -> bool:
    """Otherwise its public part is the reply itself."""
    from_dm = turn.caller.guild_id is None and turn.game.header.table is not None
    return (turn.is_gm or from_dm) and not action.always_in_place


def place_for(turn: Turn, action: Action) -> int:
    """Where its public part goes. A GM among players speaks to them, and from anywhere else to the table."""
    header, here = turn.game.header, turn.caller.channel_id
    if isinstance(action, Share) and action.channel_id and not header.table_is_fixed:
        return action.channel_id
    among_players = here in header.places and not header.table_is_fixed
    return (header.table if posts_at_table(turn, action) and not among_players else None) or here


def tied_to_its_place(turn: Turn, action: Action) -> Action:
    """For a button that is being offered."""
    here = turn.caller.channel_id
    among_players = here in turn.game.header.places or (not turn.is_gm and turn.caller.guild_id is not None)
    return action.but(channel_id=here) if isinstance(action, Share) and among_players else action


def follow_play(turn: Turn, action: Action, changes: Sequence[Change], before: Header) -> None:
    """After something public. The table goes where play is, and never after a stray roll or an onlooker."""
    header, here = turn.game.header, turn.caller.channel_id
    if turn.caller.guild_id is None or action.always_in_place:
        return
    by_gm, has_seen_players = turn.caller.user_id in before.gms, header.table in header.places
    if not by_gm and header.gms == before.gms and here not in header.places:
        header.places = (*header.places, here)[-_PLACES_REMEMBERED:]
    if turn.game.all(Scene):
        is_play = any(issubclass(Entity.kinds[change.kind], Scene) for change in changes)
    elif by_gm or header.gms != before.gms:
        is_play = True
    else:
        makes_hero = any(change.kind == Seat.kind for change in changes)
        is_play = bool(changes or active_sheet(turn)) and not (makes_hero and has_seen_players)
    is_play &= place_for(turn, action) == here if by_gm else not is_plain_roll(type(action))
    if header.table is None or (is_play and not header.table_is_fixed):
        header.table = here
