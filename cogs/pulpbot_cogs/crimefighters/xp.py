from discord.ext.commands import GroupCog

from pulpbot.chat.commands import command
from pulpbot.systems.crimefighters.rewards.awards import (
    AddCriminal,
    GiveExperience,
    MarkCriminals,
    PreviewAward,
    SetBonus,
)
from pulpbot.systems.crimefighters.rewards.growth import (
    ChangeType,
    ChooseTechnology,
    RaiseAttribute,
    ShowExperience,
    TurnVillain,
)
from pulpbot.systems.crimefighters.rewards.investments import Invest
from pulpbot.systems.crimefighters.rewards.study import StartJourney, Study


class Experience(GroupCog, name="xp", description="Earning and spending experience"):
    award = command(
        PreviewAward,
        "GM: preview the heroes' experience in private, then award it.",
        "mission goods goods_cap heroes wicked",
    )
    mark = command(
        MarkCriminals, "GM: note a confession, help or another fate for the next award.", "who! mark fate clear"
    )
    criminal = command(AddCriminal, "GM: add someone overcome outside a fight to the next award.")
    bonus = command(SetBonus, "GM: set a hero's bonus in the next award.")
    give = command(GiveExperience, "GM: give experience outright, or negative experience.")
    show = command(ShowExperience, "See what experience there is to spend.")
    raise_ = command(RaiseAttribute, "Raise an attribute, at 5 XP a point.", "attribute by who")
    invest = command(Invest, "Invest experience for good: each point pays 50 to 80 cents a month.")
    study = command(Study, "Put experience towards a mysterious power: 1% for every 10 XP.")
    journey = command(
        StartJourney, "GM: send a hero away to study, and roll for a power on their return.", "who! time power modifier"
    )
    type_ = command(ChangeType, "Change type, at the cost of all unspent experience.")
    technology = command(ChooseTechnology, "GM: make a hero technological or anti-technological.", "who! technology")
    villain = command(TurnVillain, "Turn villain, and live on negative experience for good. Asks first.")
