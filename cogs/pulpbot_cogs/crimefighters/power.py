from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.figures.basics import CHARACTERS
from pulpbot.systems.crimefighters.powers.awe import UseCommand, UseConfusion, UseFear
from pulpbot.systems.crimefighters.powers.foresight import AskForesight
from pulpbot.systems.crimefighters.powers.invisibility import ControlShadows, EndPower, TurnInvisible
from pulpbot.systems.crimefighters.powers.minds import UseESP, UseHypnotism
from pulpbot.systems.crimefighters.powers.using import GrantFocus, ShowPower
from pulpbot.words.names import plain_names
from pulpbot_cogs.options import Anyone, Modifier, Name, Score, Several, Who, Words, play_as_typed, usual_options


def _powers(asker: Asker, typed: str, options: dict[str, Any]) -> list[str]:
    return plain_names(CHARACTERS.powers).nearest(typed)


PowerName = Transform[str, Suggest(_powers)]
Bystanders = Range[int, 0, 20]


@usual_options(
    who="Yours if left out",
    modifier="Shifts the chance",
    others="How many bystanders with no sheet",
    target="A character, or anyone in your own words",
    willpower="Theirs, if they have no sheet and the game contests it",
)
class Powers(GroupCog, name="power", description="The mysterious powers"):
    @app_commands.command()
    async def status(self, interaction: Interaction, who: Who | None = None) -> None:
        """See what your power does, what it costs and what you have left."""
        await play(interaction, ShowPower(who=who))

    @app_commands.command(name="command")
    async def use_command(
        self,
        interaction: Interaction,
        target: Anyone | None = None,
        willpower: Score | None = None,
        threatened: bool = False,
        criminal: bool = False,
        danger: bool = False,
        modifier: Modifier = 0,
        who: Who | None = None,
    ) -> None:
        """Spend 30 Willpower to give one order at double Presence.

        Args:
            target: Who gets the order
            willpower: Theirs, if they have no sheet; 50 if left out
            threatened: They are under threat
            criminal: They are a crook
            danger: There is danger about
        """
        await play_as_typed(interaction, UseCommand)

    @app_commands.command()
    async def confusion(
        self,
        interaction: Interaction,
        targets: Several | None = None,
        others: Bystanders = 0,
        range: Words | None = None,
        modifier: Modifier = 0,
        who: Who | None = None,
    ) -> None:
        """Spend 20 Willpower and 2 s to confuse people within 10 yd. Needs a focus.

        Args:
            targets: Such as thugs; leave out anyone who knows you well
            range: To the farthest; a bare number is yards
        """
        await play(interaction, UseConfusion(targets=targets, others=others, range=range, modifier=modifier, who=who))

    @app_commands.command()
    async def esp(
        self,
        interaction: Interaction,
        target: Anyone,
        willpower: Score | None = None,
        modifier: Modifier = 0,
        who: Who | None = None,
    ) -> None:
        """Concentrate for 15 s to read a mind. Only you and the GM know."""
        await play(interaction, UseESP(target=target, willpower=willpower, modifier=modifier, who=who))

    @app_commands.command()
    async def fear(
        self,
        interaction: Interaction,
        targets: Several | None = None,
        others: Bystanders = 0,
        modifier: Modifier = 0,
        who: Who | None = None,
    ) -> None:
        """Spend 1 hit point and stand still for 3 s to cause panic. Needs a focus.

        Args:
            targets: Onlookers who are strangers or have cause to fear you, such as thugs
        """
        await play(interaction, UseFear(targets=targets, others=others, modifier=modifier, who=who))

    @app_commands.command()
    async def foresight(self, interaction: Interaction, question: Range[str, 1, 300], who: Who | None = None) -> None:
        """Ask the GM one of this adventure's three yes-or-no questions.

        Args:
            question: About something you plan, know or suspect
        """
        await play(interaction, AskForesight(question=question, who=who))

    @app_commands.command()
    async def hypnotism(
        self,
        interaction: Interaction,
        target: Anyone,
        suggestion: Words = "",
        deadly: bool = False,
        willpower: Score | None = None,
        modifier: Modifier = 0,
        who: Who | None = None,
    ) -> None:
        """Put someone in a trance, outside a fight. Needs a focus.

        Args:
            suggestion: What you plant or ask, for the GM
            deadly: It would mean death for them or someone dear to them
        """
        await play_as_typed(interaction, UseHypnotism)

    @app_commands.command()
    async def invisibility(self, interaction: Interaction, who: Who | None = None) -> None:
        """Vanish, for 1 hit point each minute begun. Only you and the GM are told."""
        await play(interaction, TurnInvisible(who=who))

    @app_commands.command()
    async def shadow(self, interaction: Interaction, shape: Words = "", who: Who | None = None) -> None:
        """Spend 5 Willpower to wrap yourself in shadows, or cast a false one.

        Args:
            shape: The false shadow; leave it out to wrap yourself
        """
        await play(interaction, ControlShadows(shape=shape, who=who))

    @app_commands.command()
    async def end(self, interaction: Interaction, who: Who | None = None) -> None:
        """Drop your invisibility or your shadows."""
        await play(interaction, EndPower(who=who))

    @app_commands.command()
    async def focus(self, interaction: Interaction, who: Who, item: Name) -> None:
        """GM: grant the focus that Confusion, Fear and Hypnotism need.

        Args:
            who: Who has found or made it
            item: Such as a fire opal ring; none takes it away
        """
        await play(interaction, GrantFocus(who=who, item=item))
