"""`pulpbot doctor --channel`: each way that the bot talks to Discord, tried for real with the host at the buttons."""

import asyncio
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from secrets import token_urlsafe
from typing import cast

import discord

from pulpbot.chat.controls import TRIAL_TOKEN, ButtonItem, MenuItem, submit_form
from pulpbot.chat.layout import Page, pages
from pulpbot.chat.permissions import ALL_NEEDED
from pulpbot.chat.replying import UNSENT, Reply
from pulpbot.chat.uploads import Upload
from pulpbot.core.messages import TABLE, Blank, Button, Card, Form, Menu, Message, Option
from pulpbot.hosting.application import SECONDS_TO_ANSWER, logged_in, plain_client
from pulpbot.hosting.settings import HostError, HostSettings
from pulpbot.referee.requests import Press

POST, FILES, EDIT = "Posting", "Attachments", "Editing a post"
RESTART, PRIVATE, MENU, FORM, DM = "Buttons after a restart", "Private replies", "Multi-select menus", "Forms", "DMs"
_NOT_USED = {
    RESTART: "no press reached me",
    PRIVATE: "no press of Private reply reached me",
    MENU: "no choice of two reached me",
    FORM: "no filled form reached me",
    DM: "no press of DM me reached me",
}
_CURES = {
    10003: "there is no such channel",
    50001: f"add the bot to that server and channel, and give it {ALL_NEEDED}",
    50007: "allow DMs from this server, in its Privacy Settings",
    50013: f"give the bot {ALL_NEEDED} there",
}
_TITLE = "Pulpbot's doctor"
_SAMPLE = Upload("sample.txt", "Dan hits: 2d6 → 7\n".encode(), "A sample file")


class Results(dict[str, str]):
    """For each thing tried, what went wrong, or nothing."""

    @contextmanager
    def trying(self, name: str) -> Iterator[None]:
        try:
            yield
            self[name] = ""
        except HostError as error:
            self[name] = str(error)
        except UNSENT as error:
            self[name] = _reason(error)


async def try_channel(settings: HostSettings, channel_id: int, seconds: float) -> Results:
    results, token = Results(), TRIAL_TOKEN + token_urlsafe(6)
    # One client makes the buttons, and another that never saw them answers: that is a restart.
    async with logged_in(plain_client(), settings) as first:
        with results.trying(POST):
            channel = await first.fetch_channel(channel_id)
            if not isinstance(channel, discord.abc.Messageable) or isinstance(channel, discord.abc.PrivateChannel):
                raise HostError("name a server's text channel or thread")
            posted = await channel.send(**_page("Wait while I restart…", token).for_sending())
        if results[POST]:
            return results
        with results.trying(FILES):
            await _send_and_fetch_files(channel)
        try:
            shards, _, _ = await first.http.get_bot_gateway()
        except discord.GatewayNotFound as error:
            raise error.__cause__ or error from None
        shard = (cast(discord.TextChannel, channel).guild.id >> 22) % shards
        try:
            async with logged_in(_Answering(results, token, shard, shards), settings) as second:
                await second.attend(posted, seconds)
        finally:
            with suppress(*UNSENT):
                await posted.edit(**_page("The trial is over. Its results are in the terminal.").for_editing())
    return results


async def _send_and_fetch_files(channel: discord.abc.Messageable) -> None:
    # Imported here, so that a running bot loads it only for its first picture.
    from PIL import Image

    drawn = io.BytesIO()
    Image.new("RGB", (240, 60), "tan").save(drawn, "PNG")
    card = Card(title=_TITLE, text="A tan bar should show here, and a file below.")
    uploads = [Upload("sample.png", drawn.getvalue(), "A tan bar"), _SAMPLE]
    samples = pages(Message(audience=TABLE, card=card), uploads)
    picture, file = [await channel.send(**page.for_sending()) for page in samples]
    if not (picture.embeds and picture.embeds[0].image.url):
        raise HostError("Discord dropped a picture: give the bot Embed Links there")
    if [await attachment.read() for attachment in file.attachments] != [_SAMPLE.content]:
        raise HostError("a file did not come back as it was sent")


class _Answering(discord.Client):
    """It answers the trial's own controls and nothing else, so the bot can go on running beside it."""

    def __init__(self, results: Results, token: str, shard: int, shards: int) -> None:
        super().__init__(intents=discord.Intents(guilds=True), shard_id=shard, shard_count=shards)
        self._results = results
        self._token = token
        self._connected = asyncio.Event()
        self._all_tried = asyncio.Event()
        self.add_dynamic_items(ButtonItem, MenuItem)

    async def attend(self, post: discord.Message, seconds: float) -> None:
        connection, connected = asyncio.create_task(self.connect()), asyncio.create_task(self._connected.wait())
        try:
            await asyncio.wait([connection, connected], timeout=SECONDS_TO_ANSWER, return_when=asyncio.FIRST_COMPLETED)
            if not connected.done():
                self._results["Connecting to the gateway"] = "check the network and DISCORD_GATEWAY_URL"
                return
            with self._results.trying(EDIT):
                await post.edit(embed=_page("Pick two from the menu, and press each button.").embed)
            print(f"     In that channel, use the menu and each button. I will wait {seconds:g} s.", flush=True)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._all_tried.wait(), seconds)
            self._results.update({name: self._results.get(name, fault) for name, fault in _NOT_USED.items()})
        finally:
            for task in (connection, connected):
                task.cancel()
            await asyncio.gather(connection, connected, return_exceptions=True)

    async def on_connect(self) -> None:
        self._connected.set()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await submit_form(interaction)

    async def play(self, interaction: discord.Interaction, request: Press) -> None:
        if not request.token.startswith(self._token):
            return
        self._results[RESTART] = ""
        name, reply = [*_NOT_USED][int(request.token.removeprefix(self._token))], Reply.to(interaction)
        if name == FORM and not request.answers:
            # Opening it proves nothing yet.
            with (opening := Results()).trying(FORM):
                await reply.open(Form(label=_TITLE, token=request.token, blanks=(Blank(field="word", label="A word"),)))
            if opening[FORM]:
                self._results.update(opening)
        elif name == MENU and len(cast(list[str], request.answers["picked"])) < 2:
            with suppress(*UNSENT):
                await reply.send(Page("Pick two at once."), private=True)
        else:
            with self._results.trying(name):
                await self._answer(name, interaction)
        if self._results.keys() >= _NOT_USED.keys():
            self._all_tried.set()

    async def _answer(self, name: str, interaction: discord.Interaction) -> None:
        reply, done = Reply.to(interaction), Page(f"{name}: that reached me.")
        if name == DM:
            await reply.defer(thinking=False)
            await (await self.create_dm(interaction.user)).send("This is the DM that you asked Pulpbot's doctor for.")
        elif name == PRIVATE:
            # As a slow command is answered: a placeholder, its edit, and a follow-up.
            await reply.defer(thinking=True)
            await reply.send(done, private=True)
            second = await interaction.followup.send("Only you should see these two.", ephemeral=True, wait=True)
            if not (second.flags.ephemeral and (await interaction.original_response()).flags.ephemeral):
                raise HostError("Discord made one public, so secrets are not safe")
        else:
            await reply.send(done, private=True)


def _page(text: str, token: str = "") -> Page:
    """With a token, it has the trial's controls."""
    tokens = {name: f"{token}{number}" for number, name in enumerate(_NOT_USED)}
    options = tuple(Option(label=name, value=name) for name in ("Colt", "Knife", "Fists"))
    labels = {PRIVATE: "Private reply", FORM: "Form", DM: "DM me"}
    controls: tuple[Menu | Button, ...] = (
        Menu(label="Pick two", options=options, several=True, token=tokens[MENU]),
        *(Button(label=label, token=tokens[name]) for name, label in labels.items()),
    )
    [page] = pages(Message(audience=TABLE, card=Card(title=_TITLE, text=text), controls=controls if token else ()))
    return page


def _reason(error: Exception) -> str:
    if isinstance(error, discord.HTTPException):
        return f"Discord answered {error.status}, code {error.code}: {_CURES.get(error.code, error.text)}"
    return f"could not reach Discord ({type(error).__name__})"
