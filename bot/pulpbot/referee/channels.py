"""The table: the channel where a GM's public results are posted."""

from collections.abc import Sequence

from pulpbot.core.action import Action
from pulpbot.core.activity import Activity, on_the_clock
from pulpbot.core.revealing import Share
from pulpbot.core.state import Change, Entity, Header
from pulpbot.core.turn import Turn
from pulpbot.world.sheets import Seat, active_sheet

_PLACES_REMEMBERED = 20


def posts_at_table(turn: Turn, action: Action) -> bool:
    """Otherwise its public part is the reply itself."""
    from_dm = turn.caller.guild_id is None and turn.game.header.table is not None
    return (turn.is_gm or from_dm) and not action.always_in_place


def place_for(turn: Turn, action: Action) -> int:
    """Where its public part goes. A GM among players speaks to them, and from anywhere else to the table."""
    header, here = turn.game.header, turn.caller.channel_id
    apart = posts_at_table(turn, action)
    if header.table_is_fixed:
        return (header.table if apart else None) or here
    if isinstance(action, Share) and action.channel_id:
        return action.channel_id
    if here in header.places or not apart:
        return here
    its_own = [each for each in turn.game.all(Activity) if action.part_of and isinstance(each, action.part_of)]
    return (its_own[-1].channel(turn.game) if its_own else header.table) or here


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
    played = [change.kind for change in changes if issubclass(Entity.kinds[change.kind], Activity)]
    if header.table is None or (header.table != here and _moves_table(turn, action, changes, before, has_seen_players)):
        header.table = here
    if played:
        header.activity_channels = header.activity_channels | dict.fromkeys(played, place_for(turn, action))


def _moves_table(turn: Turn, action: Action, changes: Sequence[Change], before: Header, has_seen_players: bool) -> bool:
    header, kinds = turn.game.header, {change.kind for change in changes}
    by_gm, took_seat = turn.caller.user_id in before.gms, header.gms != before.gms
    is_play_here = place_for(turn, action) == turn.caller.channel_id if by_gm else action.is_move or took_seat
    if header.table_is_fixed or not is_play_here:
        return False
    if timed := on_the_clock(turn.game):
        return timed.kind in kinds
    makes_hero = Seat.kind in kinds
    return by_gm or took_seat or (bool(changes or active_sheet(turn)) and not (makes_hero and has_seen_players))
