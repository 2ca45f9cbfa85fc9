"""The simulated Discord has no user installs, so these hand the real bot interactions built from Discord's payloads."""

from dataclasses import dataclass, field

import discord
import pytest
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from pulpbot.chat.client import caller_of
from pulpbot.referee.requests import Press
from pulpbot.table.help import ShowHelp
from pulpbot.table.rolls import Roll, SecretRoll
from pulpbot.table.rules.lookup import LookUpRule
from pulpbot.table.saved_rolls import ListMacros, SaveMacro

ANN, BOB, SERVER = 71, 72, 900
# Each place as Discord reports it, when Ann has installed the app.
STRANGE_SERVER = {"guild_id": SERVER, "context": 0, "authorizing_integration_owners": {"1": ANN}}
HOME_SERVER = {"guild_id": SERVER, "context": 0, "authorizing_integration_owners": {"0": SERVER, "1": ANN}}
GROUP_DM = {"context": 2, "authorizing_integration_owners": {"1": ANN}}
BOTS_DM = {"context": 1, "authorizing_integration_owners": {"0": 0, "1": ANN}}
as_a_guest = pytest.mark.parametrize("place", [STRANGE_SERVER, GROUP_DM], ids=["strange server", "group DM"])


def interaction(game, place, user_id=ANN):
    user = {"id": user_id, "username": f"user{user_id}", "discriminator": "0", "avatar": None}
    who = {"member": {"user": user, "roles": [], "flags": 0}} if "guild_id" in place else {"user": user}
    data = {"id": 1, "application_id": 2, "type": 2, "token": "t", "version": 1, "attachment_size_limit": 2**20}
    state = game.table.bot._connection
    if "guild_id" in place and place is not STRANGE_SERVER:
        state._add_guild_from_data({"id": SERVER, "name": "Home"})
    else:
        state._guilds.pop(SERVER, None)
    return discord.Interaction(data=data | who | place, state=state)


@dataclass
class Discord(AsyncWebhookAdapter):
    """Stands where discord.py would send an interaction's replies over HTTP."""

    replies: list = field(default_factory=list)

    async def request(self, route, session, *, payload=None, **_):
        self.replies.append(payload["data"])
        return {"interaction": {"id": 1, "type": 2}}


async def reply_to(game, place, request, user_id=ANN):
    """The one reply, as Discord would get it."""
    discord_side = Discord()
    token = async_context.set(discord_side)
    try:
        await game.table.bot.play(interaction(game, place, user_id), request)
    finally:
        async_context.reset(token)
    [reply] = discord_side.replies
    return reply


def is_private(reply):
    return discord.MessageFlags._from_value(reply.get("flags", 0)).ephemeral


def press(reply, label):
    buttons = {button["label"]: button for row in reply["components"] for button in row["components"]}
    return Press(buttons[label]["custom_id"].split(":")[1])


async def test_a_few_commands_are_synced_for_anywhere_and_the_rest_for_servers_and_the_bots_dm(game):
    tree = game.table.bot.tree
    synced = {command.name: command.to_dict(tree) for command in tree.get_commands()}
    where = {name: (each["integration_types"], each["contexts"]) for name, each in synced.items()}
    for name in ("roll", "odds", "rules", "help", "macro", "last", "privacy"):
        assert where.pop(name) == ([0, 1], [0, 1, 2]), name
    assert "gm" in where
    assert where == dict.fromkeys(where, ([0], [0, 1]))


@pytest.mark.parametrize(
    ("place", "user_id", "guild_id", "is_guest"),
    [
        (STRANGE_SERVER, ANN, None, True),
        (STRANGE_SERVER, BOB, None, True),
        (GROUP_DM, ANN, None, True),
        (HOME_SERVER, ANN, SERVER, False),
        (BOTS_DM, ANN, None, False),
        ({"guild_id": SERVER}, ANN, SERVER, False),
        ({}, ANN, None, False),
    ],
)
async def test_who_is_a_guest(game, place, user_id, guild_id, is_guest):
    caller = caller_of(interaction(game, place, user_id))
    assert (caller.guild_id, caller.is_guest) == (guild_id, is_guest)


@as_a_guest
async def test_a_guests_roll_is_the_reply_and_anyone_can_roll_it_again(game, place):
    rolled = await reply_to(game, place, Roll(notation="d1+41"))
    again = await reply_to(game, place, press(rolled, "Roll again"), BOB)
    for reply in (rolled, again):
        assert "**42**" in reply["content"]
        assert not is_private(reply)
    logged = game.rows(
        "SELECT guild_id, game.channel_id, count(*) FROM game JOIN log ON game_id = game.id GROUP BY game.id"
    )
    assert logged == [(0, ANN, 1), (0, BOB, 1)]
    assert game.rows("SELECT * FROM game WHERE guild_id != 0") == []


@as_a_guest
async def test_what_is_private_stays_private_until_it_is_shown(game, place):
    for request in (Roll(notation="d6", show="only-me"), LookUpRule(topic="TNT")):
        reply = await reply_to(game, place, request)
        assert is_private(reply)
        assert not is_private(await reply_to(game, place, press(reply, "Show the table")))


@as_a_guest
async def test_a_guest_has_help_and_their_saved_rolls(game, place):
    await reply_to(game, HOME_SERVER, SaveMacro(name="sword", notation="1d6+1"))
    assert "sword" in str(await reply_to(game, place, ListMacros()))
    assert "a server that has added me" in str(await reply_to(game, place, ShowHelp()))


@as_a_guest
async def test_whatever_needs_a_gm_says_why_it_cannot_work(game, place):
    for request in (
        Roll(notation="d6", show="gm-only"),
        Roll(notation="d6", show="me-and-gm"),
        SecretRoll(notation="d6"),
    ):
        reply = await reply_to(game, place, request)
        assert is_private(reply)
        assert "a server that has added me" in reply["content"]
    assert game.rows("SELECT * FROM log") == []


async def test_a_server_that_removed_the_bot_keeps_its_game_untouched(game):
    rolled = await reply_to(game, HOME_SERVER, Roll(notation="d6"))
    before = game.rows("SELECT * FROM log")
    assert "has added me" in (await reply_to(game, STRANGE_SERVER, press(rolled, "Roll again")))["content"]
    assert game.rows("SELECT * FROM log") == before
    assert (await game.table.bot.referee.look(caller_of(interaction(game, STRANGE_SERVER)))).game.id == 0


async def test_a_guests_button_joins_the_servers_game_once_the_bot_is_added(game):
    rolled = await reply_to(game, STRANGE_SERVER, Roll(notation="d6"))
    await reply_to(game, HOME_SERVER, press(rolled, "Roll again"))
    assert game.rows("SELECT guild_id FROM game JOIN log ON game_id = game.id ORDER BY 1") == [(0,), (SERVER,)]
