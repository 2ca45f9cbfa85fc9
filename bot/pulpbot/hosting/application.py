"""The token's application on Discord, and the links that install it."""

import asyncio
import re

import aiohttp
import discord

from pulpbot.settings import TOKEN_REJECTED, HostError, HostSettings

SECONDS_TO_ANSWER = 20
# Replies need none of these. Trackers do, and whatever a GM sends to the table from a DM.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def invitation(application_id: int) -> str:
    link = f"https://discord.com/oauth2/authorize?client_id={application_id}"
    return (
        "To add Pulpbot to a server, where you need Manage Server:\n"
        f"{link}&scope=bot+applications.commands&permissions={PERMISSIONS.value}\n\n"
        "To add it to your own account, once User Install is ticked on the Developer Portal's Installation page:\n"
        f"{link}&scope=applications.commands&integration_type=1"
    )


def fetch_application(settings: HostSettings) -> discord.AppInfo:
    """Opens no gateway connection, so a running bot is not disturbed."""
    if not settings.token:
        raise HostError("There is no token: set DISCORD_TOKEN in the environment or in .env.")
    if not re.fullmatch(r"[\w.-]+", settings.token, re.ASCII):
        raise HostError("DISCORD_TOKEN holds quotes, spaces or other stray characters: paste the token alone.")
    try:
        return asyncio.run(_log_in(settings.token))
    except discord.LoginFailure:
        raise HostError(TOKEN_REJECTED) from None
    except discord.HTTPException as error:
        raise HostError(f"Discord answered {error.status}: try again later, and check DISCORD_API_URL.") from None
    except (aiohttp.ClientError, OSError):
        host = settings.discord_api_url.host
        raise HostError(f"Could not reach Discord at {host}: check the network and DISCORD_API_URL.") from None


async def _log_in(token: str) -> discord.AppInfo:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client, asyncio.timeout(SECONDS_TO_ANSWER):
        await client.login(token)
        return await client.application_info()
