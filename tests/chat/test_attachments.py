import io
import random
import threading
import zipfile
from typing import ClassVar

import pytest
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from pulpbot.chat.client import Pulpbot, play
from pulpbot.chat.uploads import uploads_of
from pulpbot.game.action import Action
from pulpbot.game.messages import ASKER, TABLE, Attachment, Button, Card, Message
from pulpbot.practice.table import open_table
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


class Gallery(Cog):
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
    assert "map.png" not in gallery.rows("SELECT entry FROM log")[0][0]


@pytest.mark.parametrize(
    ("script", "private"),
    [("p1> /dawdle aside:For you", "For you"), ("p1> /dawdle", "Posted."), ("p1> click Dawdle", "Posted.")],
)
async def test_a_slow_action_keeps_each_reply_to_its_audience(gallery, script, private):
    await gallery.play("p1> /picture")
    replies = await gallery.play(script)
    assert [(seen.via, seen.text) for seen in replies] == [("ephemeral", private), ("channel", "For all")]
    assert len(replies[0].files) == (private == "For you")


@pytest.mark.parametrize(
    ("content", "names"),
    [(b"a" * 5000, ["x.md.zip"]), (random.Random(1).randbytes(1500), ["x.md.zip.001", "x.md.zip.002"])],
    ids=["zipped", "in parts"],
)
async def test_a_file_past_the_limit_is_zipped_and_then_cut(content, names):
    message = Message(audience=ASKER, card=Card(text="Here"), files=(Attachment("x.md", content, "Log"),))
    uploads = await uploads_of(message, 1000)
    assert [upload.name for upload in uploads] == names
    assert max(len(upload.content) for upload in uploads) <= 1000
    assert zipfile.ZipFile(io.BytesIO(b"".join(upload.content for upload in uploads))).read("x.md") == content
