import threading
import zlib
from typing import ClassVar

import pytest
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from pulpbot.chat.client import Pulpbot, play
from pulpbot.core.action import Action
from pulpbot.core.messages import TABLE, Attachment, Button, Card
from pulpbot.practice.table import BotError, open_table
from tests.play import PlayedGame


def paint():
    return b"on the loop" if threading.current_thread() is threading.main_thread() else b"painted in a thread"


class HangPicture(Action):
    def resolve(self, turn):
        picture = Attachment("map.png", paint, "The docks")
        turn.tell(TABLE, Card(title="Map", text="Here"), Button(label="Dawdle", action=Dawdle()), files=(picture,))


class Dawdle(Action):
    slow: ClassVar[bool] = True

    aside: str = ""

    def resolve(self, turn):
        turn.tell(TABLE, "For all")
        turn.show(self.aside, files=(Attachment("aside.txt", b"hush", "An aside"),))


class Smudge(Action):
    def resolve(self, turn):
        turn.show("Here", files=(Attachment("lost.txt", lambda: 1 / 0, "It cannot be made"),))


class Gallery(Cog):
    @app_commands.command()
    async def smudge(self, interaction: Interaction):
        await play(interaction, Smudge())

    @app_commands.command()
    async def picture(self, interaction: Interaction):
        await play(interaction, HangPicture())

    @app_commands.command()
    async def dawdle(self, interaction: Interaction, aside: str = ""):
        await play(interaction, Dawdle(aside=aside))


@pytest.fixture
async def gallery(tmp_path):
    async with open_table(lambda db, dice: Pulpbot(db, dice, [Gallery]), db=tmp_path / "game.db") as table:
        yield PlayedGame(table, tmp_path / "game.db")


async def test_a_picture_is_painted_in_a_thread_shown_in_its_card_and_not_logged(gallery):
    [seen] = await gallery.play("p1> /picture")
    [(_, content)] = gallery.table.server.post(int(seen.id)).attachments
    assert content == b"painted in a thread"
    assert gallery.table.server.post(int(seen.id)).embeds[0]["image"]["url"].endswith("map.png")
    assert b"map.png" not in zlib.decompress(gallery.rows("SELECT entry FROM log")[0][0])


@pytest.mark.parametrize(
    ("script", "private"),
    [("p1> /dawdle aside:For you", "For you"), ("p1> /dawdle", "Posted."), ("p1> click Dawdle", "Posted.")],
)
async def test_a_slow_action_keeps_each_reply_to_its_audience(gallery, script, private):
    await gallery.play("p1> /picture")
    replies = await gallery.play(script)
    assert [(seen.via, seen.text) for seen in replies] == [("ephemeral", private), ("channel", "For all")]
    assert len(replies[0].files) == (private == "For you")


async def test_a_file_that_cannot_be_made_is_not_called_done(gallery):
    with pytest.raises(BotError) as failed:
        await gallery.play("p1> /smudge")
    [apology] = failed.value.seen
    assert apology.text.startswith("I could not send all of that.")
