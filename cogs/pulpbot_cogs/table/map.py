from pathlib import PurePosixPath
from typing import Any

from discord import Attachment, Interaction, app_commands
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.chat.commands import command, options_of
from pulpbot.chat.downloads import play_file
from pulpbot.table.maps import ClearMap, SetMap
from pulpbot.world.ground.actions import PlaceOnMap, ShowMap, SwingDoor
from pulpbot.world.ground.model import MOST_BYTES


class Maps(GroupCog, name="map", description="Lay a map, see it and move about on it"):
    show = command(ShowMap, "See the map, in private, with a menu of places to go.")
    place = command(PlaceOnMap, "Walk your hero to a square or spot. The GM puts anyone anywhere.")
    door = command(SwingDoor, "Open or shut a door within reach. The GM can reach any.")
    clear = command(ClearMap, "GM: put the map away.")

    @app_commands.command(name="set", description="GM: lay a map, even in mid-fight. With no options, choose one.")
    @app_commands.describe(file="A text plan, or a Universal VTT file (.dd2vtt, .uvtt or .df2vtt)")
    @options_of(SetMap, "name file feet")
    async def set_map(self, interaction: Interaction, /, file: Attachment | None = None, **typed: Any) -> None:
        asked = SetMap(**typed)
        if file is None:
            await play(interaction, asked)
            return

        def read(content: bytes) -> SetMap:
            # Only a host whose games use maps pays for Shapely and NumPy.
            from pulpbot.world.ground.files import read_map

            return SetMap(loaded=read_map(content, asked.name or PurePosixPath(file.filename).stem, asked.feet or 5))

        await play_file(interaction, [file], MOST_BYTES, read, gm_only=True)
