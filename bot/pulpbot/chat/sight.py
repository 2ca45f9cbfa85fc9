"""Which channels and threads the person behind an interaction can read, by Discord's own permissions."""

import discord

from pulpbot.chat.replying import UNSENT

Place = discord.abc.GuildChannel | discord.Thread


class Sight:
    """It remembers Discord's answers, so it lasts for one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._members: dict[int, discord.Member] = {}
        self._answers: dict[int, bool] = {}

    async def can_see(self, channel_id: int) -> bool:
        """No, if Discord will not say: the place is deleted or closed to the bot, or the reader has left its server."""
        if channel_id not in self._answers:
            try:
                self._answers[channel_id] = await self._look(channel_id)
            except (*UNSENT, discord.InvalidData):
                self._answers[channel_id] = False
        return self._answers[channel_id]

    async def _look(self, channel_id: int) -> bool:
        interaction, client = self._interaction, self._interaction.client
        # They are there, even if the bot cannot look in.
        if channel_id == interaction.channel_id:
            return interaction.guild_id is None or interaction.permissions.read_message_history
        # An archived thread is not in the cache, nor is anything in another process's servers.
        place = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
        if not isinstance(place, Place):
            return False
        member = await self._member_of(place.guild)
        home = place.parent_id if isinstance(place, discord.Thread) else place.id
        channel = member.guild.get_channel(home) or await member.guild.fetch_channel(home)
        allowed = channel.permissions_for(member)
        if not (allowed.view_channel and allowed.read_message_history):
            return False
        if isinstance(place, discord.Thread) and place.is_private() and not allowed.manage_threads:
            # Discord answers 404 for someone who is not in it.
            await place.fetch_member(member.id)
        return True

    async def _member_of(self, guild: discord.Guild) -> discord.Member:
        user = self._interaction.user
        if isinstance(user, discord.Member) and user.guild is guild and not guild.unavailable:
            return user
        if guild.id not in self._members:
            if guild.unavailable:
                guild = await self._interaction.client.fetch_guild(guild.id, with_counts=False)
            self._members[guild.id] = await guild.fetch_member(user.id)
        return self._members[guild.id]
