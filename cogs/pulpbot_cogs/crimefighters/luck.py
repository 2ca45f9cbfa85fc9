from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.luck import RevealLuck, RollLuck, SetLuck, ShowLuck, StopLuck, TryLuck


class Lucky(GroupCog, name="luck", description="Each adventure's secret luck"):
    roll = command(RollLuck, "GM: begin an adventure: roll its luck in secret, and renew Foresight's questions.")
    show = command(ShowLuck, "GM: see this adventure's luck.")
    set_ = command(SetLuck, "GM: decide someone's luck in secret.")
    reveal = command(RevealLuck, "GM: tell the table how the luck ran, and end it.")
    stop = command(StopLuck, "GM: stop tracking someone's luck.")
    try_ = command(TryLuck, "Ask the GM for a long shot, when only luck could save you.")
