"""The table: the channel where a GM's public results are posted."""

from collections.abc import Sequence

from pulpbot.game.action import Action
from pulpbot.game.rolls import is_plain_roll
from pulpbot.game.scene import Scene
from pulpbot.game.sheets import active_sheet
from pulpbot.game.state import Change, Entity, Header
from pulpbot.game.turn import Turn


def posts_at_table(turn: Turn, action: Action) -> bool:
    """Otherwise its public part is the reply itself."""
    from_dm = turn.caller.guild_id is None and turn.game.header.table is not None
    return (turn.is_gm or from_dm) and not action.always_in_place


def follow_play(turn: Turn, action: Action, changes: Sequence[Change], before: Header) -> None:
    """After something public. The table goes where players play, and never after a stray roll or an onlooker."""
    header, caller = turn.game.header, turn.caller
    if caller.guild_id is None or action.always_in_place or header.table == caller.channel_id:
        return
    by_player = caller.user_id not in before.gms and not is_plain_roll(type(action))
    if turn.game.all(Scene):
        is_play = any(issubclass(Entity.kinds[change.kind], Scene) for change in changes)
    else:
        is_play = bool(changes or header.gms != before.gms or active_sheet(turn))
    if header.table is None or (by_player and is_play and not header.table_is_fixed):
        header.table = caller.channel_id
