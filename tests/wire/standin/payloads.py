"""The JSON that Discord sends, cut down to what discord.py reads."""

import itertools
import time
from dataclasses import dataclass

BOT_ID = 900
DISCORD_EPOCH_MS = 1_420_070_400_000
JOINED = "2026-01-01T00:00:00+00:00"
# View Channel, Send Messages (in Threads too), Embed Links, Attach Files and Read Message History.
EVERYDAY = 274877959168 | 1 << 16
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}
_serial = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22 | next(_serial) % 2**22


def guild_id(number):
    """Server `number` falls on shard `number % shards`, for up to 16 shards."""
    return (720_720 * 100_000 + number) << 22


def dm_channel(user_id):
    return 10**15 + user_id


@dataclass(frozen=True)
class Seat:
    """Who is typing, and where. With no guild, it is a DM."""

    user: int
    guild: int | None = None
    permissions: int = 0
    # An archived thread of the server's one channel, which the gateway has never mentioned.
    thread: int | None = None
    # The user has the app, and the server or group DM does not.
    user_installed: bool = False
    bot_permissions: int = EVERYDAY

    @property
    def channel(self):
        if self.guild:
            return self.thread or self.guild + 1
        return 2 * 10**15 if self.user_installed else dm_channel(self.user)


@dataclass(frozen=True)
class File:
    """An attachment, as an option's value or on a message."""

    id: str
    name: str
    size: int
    url: str


def attachment(file):
    return {"id": file.id, "filename": file.name, "size": file.size, "url": file.url, "proxy_url": file.url}


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def application():
    details = {"name": "Pulpbot", "description": "", "icon": None, "owner": user(1), "verify_key": "", "flags": 0}
    install = {"oauth2_install_params": {"scopes": ["applications.commands", "bot"], "permissions": str(EVERYDAY)}}
    details["integration_types_config"] = {"0": install, "1": {}}
    return {"id": str(BOT_ID), "bot_public": True, "bot_require_code_grant": False, **details}


def guild(guild_id):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(EVERYDAY), "colors": {}}
    parts = {"channels": [channel(Seat(0, guild_id))], "roles": [everyone]}
    return {"id": str(guild_id), "name": "Server", "unavailable": False, "member_count": 5, **parts}


def message(message_id, channel_id, body, files=()):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(BOT_ID),
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "attachments": [attachment(file) for file in files],
    }


def command(name, options, focused=None):
    """An option's type follows its value's. A Seat stands for its user."""
    top, *path = name.split()
    typed = [_option(option, value, option == focused) for option, value in options.items()]
    for depth, part in enumerate(reversed(path)):
        typed = [{"name": part, "type": 2 if depth else 1, "options": typed}]
    data = {"id": "1", "name": top, "type": 1, "options": typed}
    if named := [value for value in options.values() if isinstance(value, Seat)]:
        users, members = {str(s.user): user(s.user) for s in named}, {str(s.user): member(s) for s in named}
        data["resolved"] = {"users": users, "members": members}
    if files := [value for value in options.values() if isinstance(value, File)]:
        data["resolved"] = {"attachments": {file.id: attachment(file) for file in files}}
    return data


def interaction(interaction_id, kind, seat, data):
    payload = {
        "id": str(interaction_id),
        "token": f"token{interaction_id}",
        "application_id": str(BOT_ID),
        "type": kind,
        "version": 1,
        "data": data,
        "channel": channel(seat),
        "app_permissions": str(seat.bot_permissions),
        "attachment_size_limit": 10 * 2**20,
        "authorizing_integration_owners": {"1": str(seat.user)} if seat.user_installed else {"0": str(seat.guild or 0)},
    }
    if seat.guild:
        return payload | {"context": 0, "guild_id": str(seat.guild), "member": member(seat)}
    return payload | {"context": 2 if seat.user_installed else 1, "user": user(seat.user)}


def _option(name, value, focused):
    if isinstance(value, Seat):
        return {"name": name, "type": 6, "value": str(value.user)}
    if isinstance(value, File):
        return {"name": name, "type": 11, "value": value.id}
    return {"name": name, "type": _OPTION_TYPES[type(value)], "value": value, "focused": focused}


def member(seat):
    return {"user": user(seat.user), "roles": [], "joined_at": JOINED, "flags": 0, "permissions": str(seat.permissions)}


def channel(seat):
    if not seat.guild:
        return {"id": str(seat.channel), "type": 3 if seat.user_installed else 1, "recipients": [user(seat.user)]}
    table = {"id": str(seat.channel), "guild_id": str(seat.guild), "type": 0, "name": "table", "position": 0}
    if seat.thread:
        metadata = {"archived": True, "auto_archive_duration": 60, "archive_timestamp": JOINED}
        counts = {"message_count": 1, "member_count": 1, "owner_id": "1"}
        return table | counts | {"type": 11, "parent_id": str(seat.guild + 1), "thread_metadata": metadata}
    return table | {"permission_overwrites": []}
