"""What the bot needs in a server, and how to ask for it."""

import discord

from pulpbot.words.text import listed

# Replies need none of these. Trackers do, and whatever a GM sends to the table.
_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_NEEDED, True))
ALL_NEEDED = listed(_NEEDED.values())


def server_link(application_id: int) -> str:
    return f"{_link(application_id)}&scope=bot+applications.commands&permissions={PERMISSIONS.value}"


def account_link(application_id: int) -> str:
    return f"{_link(application_id)}&scope=applications.commands&integration_type=1"


def _link(application_id: int) -> str:
    return f"https://discord.com/oauth2/authorize?client_id={application_id}"


def missing_in(channel_id: int, interaction: discord.Interaction) -> str:
    """The permissions to ask for, by name: all of them, if it is not known which the bot lacks."""
    here = channel_id == interaction.channel_id
    channel = interaction.channel if here else interaction.client.get_channel(channel_id)
    if here:
        allowed = interaction.app_permissions
    elif isinstance(channel, discord.abc.GuildChannel) and channel.guild.me:
        allowed = channel.permissions_for(channel.guild.me)
    else:
        return ALL_NEEDED
    beside_the_point = "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
    missing = [name for flag, name in _NEEDED.items() if flag != beside_the_point and not getattr(allowed, flag)]
    return listed(missing) if missing else ALL_NEEDED
