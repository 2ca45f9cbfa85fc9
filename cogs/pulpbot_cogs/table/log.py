from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.table.record.reading import ExportLog, ShowRecent
from pulpbot.world.chronicle import AddNote, StartNight, StartScene


class Log(GroupCog, name="log", description="The record of the game: nights, scenes, notes and exports"):
    night = command(StartNight, "GM: start a new game night in the log.")
    scene = command(StartScene, "GM: start a new scene in the log.")
    note = command(AddNote, "Write what happened into the log, for the table to see.")
    recent = command(ShowRecent, "See the last few things that happened.")
    export = command(ExportLog, "Get the log as a file, in private.")
