import pytest

from pulpbot.chat.layout import pages
from pulpbot.core.messages import TABLE, Button, Card, Message
from tests.play import hero


def places(game, replies):
    return [game.table.server.post(int(seen.id)).place for seen in replies if seen.via == "channel"]


@pytest.mark.parametrize(
    ("show", "readers"), [("everyone", "gm p1 p2"), ("only-me", "p1"), ("me-and-gm", "gm p1"), ("gm-only", "gm")]
)
async def test_a_roll_reaches_its_audience_and_nobody_else(game, show, readers):
    replies = await game.play(f"gm> /gm claim\ndice 37\np1> /roll d100 show:{show}")
    assert [seat for seat in ("gm", "p1", "p2") if "**37**" in replies.seen_by(seat)] == readers.split()


async def test_a_secret_roll_leaves_no_trace_and_is_revealed_once_after_a_restart(game):
    await game.play("gm> /gm claim")
    replies = await game.play("dice 37\ngm> /gm roll d100")
    assert [(seen.via, seen.seen_by) for seen in replies] == [("ephemeral", ["gm"]), ("dm", ["gm"])]
    assert "**37**" in (await game.play("restart\ngm> click Reveal")).public
    assert "already been done" in await game.refused("gm> click Reveal")


async def test_the_table_follows_the_players_unless_it_is_fixed(game):
    await game.play("gm> /gm claim\n" + hero("p1 in #docks/pier"))
    for place in ("#back-room", "dm"):
        assert places(game, await game.play(f"gm in {place}> /time pass 1s")) == ["#docks/pier"]
    await game.play("gm> /game settings table:#table\np1 in #docks> /character equip colt")
    assert places(game, await game.play("gm in dm> /time pass 1s")) == ["#table"]
    await game.play("gm> /game settings follow_players:true\np1 in #docks> /character equip knife")
    assert places(game, await game.play("gm in dm> /time pass 1s")) == ["#docks"]


async def test_a_gms_public_result_does_not_point_back_at_the_command(game):
    await game.play("gm> /gm claim\ngm> /npc add name:Thug")
    [path] = [request.path for request in game.table.requests if "appears" in str(request.json)]
    assert path == f"/channels/{game.table.channel_id('table')}/messages"


async def test_closed_dms_lose_nothing_and_never_fall_back_to_the_channel(game):
    await game.play("gm> /gm claim\ndms gm closed")
    [reply] = await game.play("dice 37\np1> /roll d100 show:gm-only")
    assert (reply.seen_by, reply.text) == (["p1"], "Rolled. Only the GM sees the result.")
    assert "1 new secret" in (await game.play("restart\ngm> /npc list")).gm
    assert "**37**" in (await game.play("gm> click Open inbox")).gm
    assert "new secret" not in (await game.play("gm> /npc list")).gm


async def test_a_whisper_waits_for_a_player_whose_dms_are_closed(game):
    assert "DMs closed" in (await game.play("gm> /gm claim\ndms p1 closed\ngm> /gm whisper user:p1 text:Gas!")).gm
    replies = await game.play("p2> /roll d6\np1> /roll d6\np1> /roll d6")
    assert [seen.seen_by for seen in replies if "Gas!" in seen.text] == [["p1"]]


async def test_the_gm_is_told_when_the_bot_may_not_post(game):
    await game.play("gm> /gm claim")
    game.table.deny_posting()
    replies = await game.play("gm> /npc add name:Thug")
    assert replies.public == ""
    assert "could not post" in replies.gm
    assert "**Thug** appears" in replies.gm


async def test_buttons_check_the_seat_and_go_stale(game):
    await game.play(f"gm> /gm claim\n{hero()}p1> /tnt light fuse:6")
    assert "Only the GM" in await game.refused("p1> click Wait 1 s")
    assert "Dan is played by" in await game.refused("p2> click Buy skills")
    await game.play("gm> /undo\ngm> /undo")
    assert "no longer burning" in await game.refused("gm> click Wait 1 s")
    assert "no longer in the game" in await game.refused("p1> click Buy skills")


async def test_nothing_a_user_types_pings_anyone(game):
    ping = f"@everyone <@{game.table.user_id('p2')}>"
    await game.play(
        f"gm> /gm claim\n{hero(name=ping)}p1> /character equip colt\np1> /roll d6 label:{ping}\n"
        f"p1> /luck try {ping}\ngm> /gm whisper user:p1 text:{ping}\ngm> /undo"
    )
    bodies = [request.json.get("data", request.json) for request in game.table.requests if type(request.json) is dict]
    sent = [body for body in bodies if body.get("content") or body.get("embeds")]
    assert len(sent) > 8
    for body in sent:
        assert not any(body["allowed_mentions"].values()), body
        assert "@everyone" not in str(body)


def test_a_long_message_is_split_and_loses_nothing():
    text = "\n".join(f"line {number}" for number in range(1000))
    buttons = tuple(Button(label=str(number)) for number in range(30))
    split = pages(Message(audience=TABLE, card=Card(text=text), controls=buttons))
    parts = [page.embed.description for page in split if page.embed]
    assert "\n".join(parts) == text
    assert max(map(len, parts)) <= 4096
    assert [sum(map(len, page.rows)) for page in split if page.rows] == [25, 5]
