from discord import Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.core.action import Action
from pulpbot.core.turn import Asker
from pulpbot.systems.cthulhu.checks import RollResistance, RollSkillCheck
from pulpbot.systems.cthulhu.creation import AddCthulhuNPCs, CreateInvestigator
from pulpbot.systems.cthulhu.harm import HealInvestigators, HurtInvestigators, StrikeBlow
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.sanity import CheckSanity
from pulpbot.systems.cthulhu.skills import SpendSkillPoints
from pulpbot.systems.cthulhu.tables import CHARACTERISTIC_NAMES, CORE
from pulpbot.table.roster import ShowSheet
from pulpbot.words.names import Names
from pulpbot.world.sheets import active_sheet
from pulpbot_cogs.cthulhu.options import Amount, Characteristic, Location, Percent, suggest_from
from pulpbot_cogs.options import Anyone, Modifier, Name, Several, Who, play_as_typed, usual_options

_SHORT_NAMES = {each.long.lower(): each.name.lower() for each in CORE.characteristics}


def _checks(asker: Asker) -> Names[str]:
    mine = active_sheet(asker)
    skills = (mine if isinstance(mine, Investigator) else Investigator(name="")).skill_names
    rolls = [*CORE.rolls, *(f"{each.name} x{CORE.roll_multiple}" for each in CORE.characteristics)]
    return Names([*rolls[:3], *skills.things, *rolls[3:]], skills.spellings)


async def _play_with_scores(interaction: Interaction, action: type[Action]) -> None:
    typed = dict(iter(interaction.namespace))
    scores = {name.upper(): typed[name] for name in _SHORT_NAMES.values() if name in typed}
    await play(interaction, action.model_validate(typed | {"scores": scores}))


Skill = Transform[str, suggest_from(_checks)]
Side = Transform[str, suggest_from(lambda asker: CHARACTERISTIC_NAMES)]
Skills = Range[str, 1, 1500]


@usual_options(
    **{each.long.lower(): each.long for each in CORE.characteristics},
    modifier="Added to the chance",
    who="Yours if left out",
    secret="Only the GM sees it; the GM's own rolls are secret unless false",
)
class CallOfCthulhu(GroupCog, name="coc", description="Call of Cthulhu: investigators, checks and Sanity"):
    @app_commands.command()
    @app_commands.rename(**_SHORT_NAMES)
    async def investigator(
        self,
        interaction: Interaction,
        name: Name,
        strength: Characteristic | None = None,
        constitution: Characteristic | None = None,
        size: Characteristic | None = None,
        intelligence: Characteristic | None = None,
        power: Characteristic | None = None,
        dexterity: Characteristic | None = None,
        appearance: Characteristic | None = None,
        education: Characteristic | None = None,
        sanity: Range[int, 0, 99] | None = None,
        occupation: Name = "",
        ethnicity: Name = "",
        skills: Skills = "",
    ) -> None:
        """Make an investigator. Any characteristic you leave out is rolled.

        Args:
            name: Their name
            sanity: POW × 5 if left out
            occupation: Such as priest
            ethnicity: A line on the sheet; it changes no number
            skills: From a finished sheet, such as Firearms 50, Notice 45
        """
        await _play_with_scores(interaction, CreateInvestigator)

    @app_commands.command()
    @app_commands.rename(**_SHORT_NAMES)
    async def npc(
        self,
        interaction: Interaction,
        name: Name,
        skills: Skills = "",
        hit_points: Characteristic | None = None,
        armour: Percent = 0,
        count: Range[int, 1, 30] = 1,
        hidden: bool = False,
        true_name: Name = "",
        strength: Characteristic | None = None,
        constitution: Characteristic | None = None,
        size: Characteristic | None = None,
        intelligence: Characteristic | None = None,
        power: Characteristic | None = None,
        dexterity: Characteristic | None = None,
        appearance: Characteristic | None = None,
        education: Characteristic | None = None,
    ) -> None:
        """GM: add NPCs or monsters, whose numbers only you see. A characteristic left out is 10.

        Args:
            name: What the players call them, such as Cultist
            skills: Any skills, such as Firearms 40, Claw 30
            hit_points: From CON and SIZ if left out
            armour: Points taken off each hit
            count: How many
            hidden: Keep them from the players until you reveal them
            true_name: What they really are, for your eyes only
        """
        await _play_with_scores(interaction, AddCthulhuNPCs)

    @app_commands.command()
    async def sheet(self, interaction: Interaction, who: Anyone | None = None) -> None:
        """See an investigator's sheet."""
        await play(interaction, ShowSheet(who=who))

    @app_commands.command()
    async def skills(self, interaction: Interaction, skills: Skills = "", who: Who | None = None) -> None:
        """Spend skill points, or see your skills.

        Args:
            skills: Such as Firearms 50, Notice +20, Language (French) 30
        """
        await play(interaction, SpendSkillPoints(skills=skills, who=who))

    @app_commands.command()
    async def check(
        self,
        interaction: Interaction,
        skill: Skill,
        modifier: Modifier = 0,
        who: Several | None = None,
        secret: bool | None = None,
    ) -> None:
        """Roll a skill, Idea, Luck, Know or a characteristic.

        Args:
            skill: Such as Notice, Idea, DEX x3, or a plain chance like 45
            who: Yours if left out; the GM may name several, or players
        """
        await play_as_typed(interaction, RollSkillCheck)

    @app_commands.command()
    async def sanity(
        self,
        interaction: Interaction,
        loss: Amount,
        sanity: Range[int, 0, 99] | None = None,
        idea: Characteristic | None = None,
        mythos: bool = False,
        modifier: Modifier = 0,
        who: Several | None = None,
        secret: bool | None = None,
    ) -> None:
        """Make a Sanity check and take the loss.

        Args:
            loss: On a success / on a failure, such as 1/1d6
            sanity: Current Sanity, to roll with no sheet
            idea: The Idea chance, with no sheet
            mythos: The Mythos is the cause, so madness teaches Cthulhu Mythos
            who: Yours if left out; the GM may name several, or players
        """
        await play_as_typed(interaction, CheckSanity)

    @app_commands.command()
    async def resist(
        self,
        interaction: Interaction,
        active: Side,
        passive: Side,
        against: Anyone | None = None,
        modifier: Modifier = 0,
        who: Who | None = None,
        secret: bool | None = None,
    ) -> None:
        """Pit one score against another on the resistance table.

        Args:
            active: A number, or your characteristic, such as STR
            passive: A number, or the other side's characteristic
            against: Whose passive characteristic it is
            who: The active side; yours if left out
        """
        await play_as_typed(interaction, RollResistance)

    @app_commands.command()
    async def strike(
        self,
        interaction: Interaction,
        target: Anyone | None = None,
        skill: Skill = "Brawl",
        damage: Amount = CORE.fist,
        pointed: bool = False,
        modifier: Modifier = 0,
        who: Who | None = None,
    ) -> None:
        """Attack hand to hand, with your damage bonus.

        Args:
            target: Who takes the damage
            skill: A skill or a chance; Brawl if left out
            damage: Before the bonus; a fist's 1d3 if left out
            pointed: The weapon can impale
        """
        await play_as_typed(interaction, StrikeBlow)

    @app_commands.command()
    async def hurt(self, interaction: Interaction, who: Several, damage: Amount, armour: bool = True) -> None:
        """GM: take HP off, with any shock roll.

        Args:
            who: One or several
            damage: Such as 4 or 2d6, rolled for each
            armour: False if armour is no help
        """
        await play(interaction, HurtInvestigators(who=who, damage=damage, armour=armour))

    @app_commands.command()
    async def heal(
        self, interaction: Interaction, who: Several, amount: Amount = CORE.first_aid, location: Location | None = None
    ) -> None:
        """GM: give HP back, or mend a wound.

        Args:
            who: One or several
            amount: First Aid's 1d3 if left out
            location: A wound under the firearms rules; the worst if left out and no HP are lost
        """
        await play_as_typed(interaction, HealInvestigators)
