from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.systems.crimefighters.society.courts import Sentence, Trial
from pulpbot.systems.crimefighters.society.law import Investigate, Jail, PayBail, Release
from pulpbot_cogs.options import Anyone, Modifier, Who

Percent = Range[int, 0, 100]


class Law(GroupCog, name="law", description="The police and the courts"):
    @app_commands.command()
    async def identify(
        self, interaction: Interaction, chance: Percent, who: Who | None = None, modifier: Modifier = 0
    ) -> None:
        """GM: roll in secret whether the police learn who did it.

        Args:
            chance: Your judgement of the witnesses and clues
            who: The suspect
            modifier: Anything else that shifts the chance
        """
        await play(interaction, Investigate(aim="identify", chance=chance, who=who, modifier=modifier))

    @app_commands.command()
    async def arrest(
        self, interaction: Interaction, chance: Percent, who: Who | None = None, modifier: Modifier = 0
    ) -> None:
        """GM: roll in secret whether the police catch up with someone.

        Args:
            chance: Your judgement of how easy they are to find
            who: The suspect
            modifier: Anything else that shifts the chance
        """
        await play(interaction, Investigate(aim="arrest", chance=chance, who=who, modifier=modifier))

    @app_commands.command()
    async def jail(
        self,
        interaction: Interaction,
        who: Who,
        bail: Range[int, 0, 1_000_000] | None = None,
        weeks: Range[int, 1, 520] | None = None,
    ) -> None:
        """GM: hold someone until their day in court.

        Args:
            who: The accused
            bail: In dollars; no bail if left out
            weeks: Until the trial; 1 to 3, rolled, if left out
        """
        await play(interaction, Jail(who=who, bail=bail, weeks=weeks))

    @app_commands.command()
    async def bail(self, interaction: Interaction, accused: Anyone | None = None, who: Who | None = None) -> None:
        """Pay your own bail, or a friend's.

        Args:
            accused: Who is in jail; the payer if left out
            who: Who pays; yours if left out
        """
        await play(interaction, PayBail(accused=accused, who=who))

    @app_commands.command()
    async def trial(
        self,
        interaction: Interaction,
        who: Who,
        lawyer: Anyone | None = None,
        stall: bool = False,
        modifier: Modifier = 0,
        chance: Percent | None = None,
    ) -> None:
        """GM: roll the defence's Legal skill in court.

        Args:
            who: The accused
            lawyer: A character with Legal; a hired lawyer if left out
            stall: Try only to put the trial off
            modifier: For witnesses and evidence
            chance: Your own, in place of the 75%, as when there is no lawyer
        """
        await play(interaction, Trial(who=who, lawyer=lawyer, stall=stall, modifier=modifier, chance=chance))

    @app_commands.command()
    async def sentence(
        self,
        interaction: Interaction,
        who: Who,
        years: Range[int, 0, 99] = 0,
        months: Range[int, 0, 120] = 0,
        life: bool = False,
    ) -> None:
        """GM: send someone to prison, for six months to life.

        Args:
            who: The convict
            years: How many
            months: How many, on top of any years
            life: For good
        """
        await play(interaction, Sentence(who=who, years=years, months=months, life=life))

    @app_commands.command()
    async def release(self, interaction: Interaction, who: Who) -> None:
        """GM: free a prisoner, drop the charges, or end a sentence.

        Args:
            who: Who goes free
        """
        await play(interaction, Release(who=who))
