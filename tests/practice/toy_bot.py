"""A small real discord.py bot that uses everything the practice table must simulate."""

import io
import logging
from typing import Literal

import aiosqlite
import discord
from discord import app_commands, ui
from discord.ext import commands

TOPICS = ["TNT", "Throwing", "Luck"]


class Reveal(ui.DynamicItem[ui.Button], template=r"reveal:(?P<face>\d+)"):
    def __init__(self, face, label="Reveal"):
        super().__init__(ui.Button(label=label, custom_id=f"reveal:{face}"))
        self.face = face

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(int(match["face"]))

    async def callback(self, interaction):
        await interaction.response.edit_message(content="Revealed", view=None)
        table = await interaction.client.recall("table") or interaction.channel_id
        await interaction.client.get_partial_messageable(table).send(f"It was {self.face}")


class Skills(ui.DynamicItem[ui.Select], template=r"skills:(?P<page>\d)"):
    def __init__(self, page, labels=()):
        options = [discord.SelectOption(label=label, value=f"{page}-{i}") for i, label in enumerate(labels)]
        super().__init__(ui.Select(custom_id=f"skills:{page}", options=options, max_values=2))

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(match["page"])

    async def callback(self, interaction):
        await interaction.response.defer()
        await interaction.edit_original_response(content=" ".join(interaction.data["values"]))


class Note(ui.Modal, title="A note"):
    heading = ui.TextInput(label="Short heading", custom_id="heading", max_length=10)
    body = ui.Label(text="Body", component=ui.TextInput(custom_id="text", default="nothing"))

    async def on_submit(self, interaction):
        await interaction.response.send_message(f"{self.heading.value}/{self.body.component.value}")


def view_of(*items):
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    return view


class Toys(commands.Cog):
    gm = app_commands.Group(name="gm", description="For the GM")

    def __init__(self, bot):
        self.bot = bot

    @app_commands.command()
    async def roll(self, interaction, sides: app_commands.Range[int, 2, 100], times: int = 1):
        await self.bot.keep("table", interaction.channel_id)
        await interaction.response.send_message(" ".join(str(self.bot.cup.open.roll(sides)) for _ in range(times)))

    @gm.command(name="roll")
    async def secret_roll(self, interaction, label: str = "Reveal"):
        await interaction.response.defer(ephemeral=True)
        face = self.bot.cup.secret.roll(100)
        try:
            dm = await self.bot.create_dm(interaction.user)
            await dm.send(f"Secret {face}", view=view_of(Reveal(face, label)))
        except discord.Forbidden as refusal:
            await interaction.edit_original_response(content=f"Refused {refusal.code}")
        else:
            await interaction.delete_original_response()

    @app_commands.command()
    async def echo(
        self,
        interaction,
        text: app_commands.Range[str, 1, 60] | None = None,
        cover: Literal["none", "25"] | None = None,
        prone: bool | None = None,
        modifier: int | None = None,
        speed: float | None = None,
        who: discord.Member | None = None,
        where: discord.TextChannel | None = None,
    ):
        given = [text, cover, prone, modifier, speed, who and who.mention, where and where.mention]
        await interaction.response.send_message("|".join(str(value) for value in given if value is not None))

    @app_commands.command()
    async def whoami(self, interaction):
        parent = getattr(interaction.channel, "parent_id", None)
        facts = [interaction.guild_id, interaction.channel_id, parent, interaction.user.id]
        await interaction.response.send_message(f"{facts} {interaction.permissions.manage_guild}", ephemeral=True)

    @app_commands.command()
    async def rules(self, interaction, topic: str):
        embed = discord.Embed(title=topic, description="One\nTwo").add_field(name="Fuse", value="3s")
        await interaction.response.send_message("See", embed=embed.set_footer(text="Page 9"))

    @rules.autocomplete("topic")
    async def topics(self, interaction, typed: str):
        if typed == "crash":
            raise LookupError("no index")
        special = {"many": ["x"] * 26, "long": ["x" * 101]}
        names = special.get(typed) or [topic for topic in TOPICS if topic.lower().startswith(typed.lower())]
        return [app_commands.Choice(name=name, value=name.lower()) for name in names]

    @app_commands.command()
    async def skills(self, interaction):
        view = view_of(Skills(1, ["Law", "Law, criminal", "Boxing"]), Skills(2, ["Pilot ($50)", "Safes"]))
        await interaction.response.send_message("Pick", view=view, ephemeral=True)

    @app_commands.command()
    async def note(self, interaction):
        await interaction.response.send_modal(Note())

    @app_commands.command()
    async def shout(self, interaction, file: discord.Attachment):
        loud = discord.File(io.BytesIO((await file.read()).upper()), file.filename)
        await interaction.response.send_message(file=loud)

    @app_commands.command()
    async def tracker(self, interaction):
        channel = self.bot.get_partial_messageable(interaction.channel_id)
        try:
            if known := await self.bot.recall("tracker"):
                await channel.get_partial_message(known).edit(content="Round 2")
            else:
                await self.bot.keep("tracker", (await channel.send("Round 1")).id)
        except discord.HTTPException as refusal:
            await interaction.response.send_message(f"Refused {refusal.code}", ephemeral=True)
        else:
            await interaction.response.send_message("Done", ephemeral=True)

    @app_commands.command()
    async def fail(self, interaction, how: Literal["raise", "log", "silence", "think"]):
        if how == "raise":
            raise ZeroDivisionError("raised")
        if how == "log":
            logging.getLogger("pulpbot.toy").error("Command failed", extra={"error": KeyError("logged")})
            await interaction.response.send_message("Sorry", ephemeral=True)
        if how == "think":
            await interaction.response.defer()


class Toy:
    def __init__(self, path, cup):
        super().__init__(commands.when_mentioned, intents=discord.Intents(guilds=True))
        self.path, self.cup, self.db = path, cup, None

    async def setup_hook(self):
        self.db = await aiosqlite.connect(self.path, isolation_level=None)
        await self.db.executescript("PRAGMA synchronous=OFF; CREATE TABLE IF NOT EXISTS kept (key PRIMARY KEY, value)")
        self.add_dynamic_items(Reveal, Skills)
        await self.add_cog(Toys(self))
        await self.tree.sync()

    async def keep(self, key, value):
        await self.db.execute("REPLACE INTO kept VALUES (?, ?)", (key, value))

    async def recall(self, key):
        rows = await self.db.execute_fetchall("SELECT value FROM kept WHERE key = ?", (key,))
        return rows[0][0] if rows else None

    async def close(self):
        await super().close()
        if self.db:
            await self.db.close()
            self.db = None


class ToyBot(Toy, commands.Bot):
    pass


class ShardedToyBot(Toy, commands.AutoShardedBot):
    pass
