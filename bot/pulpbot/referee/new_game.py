"""Giving a channel a game of its own."""

from pulpbot.game.messages import TABLE
from pulpbot.game.refusal import Refusal
from pulpbot.game.state import Header
from pulpbot.game.turn import Turn
from pulpbot.referee.errand import Errand
from pulpbot.store import games
from pulpbot.store.connection import Connection


class NewGame(Errand):
    always_in_place = True

    async def run(self, turn: Turn, db: Connection) -> None:
        caller, header = turn.caller, turn.game.header
        if caller.guild_id is None:
            raise Refusal("Run `/game new` in the channel that should have the new game.")
        if not (turn.is_gm or caller.manages_server or caller.manages_channels):
            raise Refusal("`/game new` needs Manage Server, Manage Channels or the GM's chair.")
        if not await games.create(db, caller.guild_id, caller.home_channel_id, Header(table=caller.channel_id)):
            raise Refusal("This channel already has a game of its own. Run `/game new` in another channel.")
        if header.table in (caller.channel_id, caller.home_channel_id):
            header.table, header.table_is_fixed = None, False
        turn.tell(
            TABLE,
            f"<#{caller.home_channel_id}> and its threads now have a game of their own. Whoever runs it: `/gm claim`.",
        )
