from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.figures.basics import HeroType
from pulpbot.systems.crimefighters.people.experience import Technology
from pulpbot.systems.crimefighters.people.fight_record import Fate
from pulpbot.systems.crimefighters.rewards import awards, growth
from pulpbot.systems.crimefighters.rewards.investments import Invest
from pulpbot.systems.crimefighters.rewards.shares import Mark
from pulpbot.systems.crimefighters.rewards.study import StartJourney, Study
from pulpbot_cogs.crimefighters.power import PowerName
from pulpbot_cogs.options import Anyone, Modifier, Several, Who, Words, play_as_typed, usual_options


def _attributes(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [growth.ATTRIBUTE_NAMES.name(attribute) for attribute in growth.ATTRIBUTE_NAMES.nearest(typed)]


def _criminals(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return [each.foe.name for each in awards.criminal_names(asker.game).nearest(typed)] if asker.is_gm else []


Attribute = Transform[str, Suggest(_attributes)]
Criminals = Transform[str, Suggest(_criminals)]
Points = Range[int, 1, 100_000]


@usual_options(who="Yours if left out")
class Experience(GroupCog, name="xp", description="Earning and spending experience"):
    @app_commands.command()
    async def award(
        self,
        interaction: Interaction,
        mission: Range[int, 0, 1000] | None = None,
        goods: Range[int, 0, 10_000_000] | None = None,
        goods_cap: Range[int, 0, 1_000_000] | None = None,
        heroes: Several | None = None,
        wicked: bool | None = None,
    ) -> None:
        """GM: preview the heroes' experience in private, then award it.

        Args:
            mission: 1 to 10 points each, for difficulty and success
            goods: The value of what was recovered, in dollars
            goods_cap: The most points that the goods can bring in all
            heroes: Who took part; every hero if left out
            wicked: These were evil deeds, so the points are negative
        """
        await play_as_typed(interaction, awards.PreviewAward)

    @app_commands.command()
    async def mark(
        self,
        interaction: Interaction,
        who: Criminals,
        mark: Mark | None = None,
        fate: Fate | None = None,
        clear: bool = False,
    ) -> None:
        """GM: note a confession, help or another fate for the next award.

        Args:
            who: One criminal, several, or all
            mark: What else counts: helped and unaided are about the heroes
            fate: What became of them in the end
            clear: Take their earlier marks off
        """
        await play(interaction, awards.MarkCriminals(who=who, mark=mark, fate=fate, clear=clear))

    @app_commands.command()
    async def criminal(
        self,
        interaction: Interaction,
        name: Anyone,
        hit_points: Range[int, 1, 999] | None = None,
        fate: Fate = "captured",
        by: Several | None = None,
        mark: Mark | None = None,
    ) -> None:
        """GM: add someone overcome outside a fight to the next award.

        Args:
            name: An NPC, or any name
            hit_points: The NPC's own if left out
            fate: Captured if left out
            by: The heroes who did it; all of them if left out
            mark: What else counts: machine is a foe's device, destroyed
        """
        await play(interaction, awards.AddCriminal(name=name, hit_points=hit_points, fate=fate, by=by, mark=mark))

    @app_commands.command()
    async def bonus(
        self,
        interaction: Interaction,
        who: Several,
        points: Range[int, 0, 1000] | None = None,
        devices: Range[int, 0, 100] | None = None,
    ) -> None:
        """GM: set a hero's bonus in the next award.

        Args:
            who: Which heroes
            points: Up to 10, for insight or a fine use of a skill
            devices: How often an unusual device got them a result
        """
        await play(interaction, awards.SetBonus(who=who, points=points, devices=devices))

    @app_commands.command()
    async def give(
        self, interaction: Interaction, who: Several, points: Range[int, -100_000, 100_000], reason: Words = ""
    ) -> None:
        """GM: give experience outright, or negative experience.

        Args:
            who: Which heroes
            points: For each of them; below zero for wicked deeds
            reason: Shown to the table
        """
        await play(interaction, awards.GiveExperience(who=who, points=points, reason=reason))

    @app_commands.command()
    async def show(self, interaction: Interaction, who: Anyone | None = None) -> None:
        """See what experience there is to spend.

        Args:
            who: Every hero if left out
        """
        await play(interaction, growth.ShowExperience(who=who))

    @app_commands.command(name="raise")
    async def raise_attribute(
        self, interaction: Interaction, attribute: Attribute, by: Range[int, 1, 100] = 1, who: Who | None = None
    ) -> None:
        """Raise an attribute, at 5 XP a point.

        Args:
            attribute: Which one
            by: How many points it rises; 1 if left out
        """
        await play(interaction, growth.RaiseAttribute(attribute=attribute, by=by, who=who))

    @app_commands.command()
    async def invest(self, interaction: Interaction, points: Points, who: Who | None = None) -> None:
        """Invest experience for good: each point pays 50 to 80 cents a month.

        Args:
            points: How much experience
        """
        await play(interaction, Invest(points=points, who=who))

    @app_commands.command()
    async def study(self, interaction: Interaction, points: Points, who: Who | None = None) -> None:
        """Put experience towards a mysterious power: 1% for every 10 XP.

        Args:
            points: How much experience
        """
        await play(interaction, Study(points=points, who=who))

    @app_commands.command()
    async def journey(
        self,
        interaction: Interaction,
        who: Who,
        time: Words | None = None,
        power: PowerName | None = None,
        modifier: Modifier = 0,
    ) -> None:
        """GM: send a hero away to study, and roll for a power on their return.

        Args:
            who: Which hero
            time: How long, such as 6 months; rolled for at once if left out
            power: The one they seek; by the dice if left out
            modifier: Anything that shifts the chance
        """
        await play(interaction, StartJourney(who=who, time=time, power=power, modifier=modifier))

    @app_commands.command(name="type")
    async def change_type(self, interaction: Interaction, type: HeroType, who: Who | None = None) -> None:
        """Change type, at the cost of all unspent experience.

        Args:
            type: The new one
        """
        await play(interaction, growth.ChangeType(type=type, who=who))

    @app_commands.command()
    async def technology(self, interaction: Interaction, who: Who, option: Technology) -> None:
        """GM: make a hero technological or anti-technological.

        Args:
            who: Which hero
            option: How they feel about unusual devices
        """
        await play(interaction, growth.ChooseTechnology(who=who, technology=option))

    @app_commands.command()
    async def villain(self, interaction: Interaction, who: Who | None = None) -> None:
        """Turn villain, and live on negative experience for good. Asks first."""
        await play(interaction, growth.TurnVillain(who=who))
