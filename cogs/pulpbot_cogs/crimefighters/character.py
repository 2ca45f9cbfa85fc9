from typing import Any

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import play
from pulpbot.chat.downloads import play_file
from pulpbot.core.turn import Asker
from pulpbot.systems.crimefighters.combat.weapons import DropWeapon, EquipWeapon
from pulpbot.systems.crimefighters.creation import CreateCharacter, RollCharacter
from pulpbot.systems.crimefighters.figures.basics import LANGUAGES, Hand, HeroType
from pulpbot.systems.crimefighters.skills.learning import LANGUAGE, SKILL_NAMES, ForgetSkill, LearnSkill
from pulpbot.systems.crimefighters.skills.shop import BuySkills
from pulpbot.table.character_files import MOST_BYTES, ExportCharacter, ImportCharacter
from pulpbot.table.owners import RetireSheet
from pulpbot.table.roster import ListHeroes, RenameSheet, ShowSheet, ShowSheetAsPicture, UseSheet
from pulpbot.words.names import plain_names
from pulpbot_cogs.crimefighters.power import PowerName
from pulpbot_cogs.crimefighters.weapon_options import AnyWeapon, OwnWeapon
from pulpbot_cogs.options import Anyone, Name, Score, Who, usual_options


def _skills(asker: Asker, typed: str, options: dict[str, Any]) -> list[tuple[str, str]]:
    skills = [(f"{s.name} ({s.cost} {s.budget})", s.name) for s in SKILL_NAMES.nearest(typed) if s is not LANGUAGE]
    languages = plain_names(f"Language {name}" for name in LANGUAGES).nearest(typed)
    return skills + [(f"{name} ({LANGUAGE.cost} {LANGUAGE.budget})", name) for name in languages]


SkillName = Transform[str, Suggest(_skills)]


@usual_options(
    who="Yours if left out",
    type="A defender earns XP by arrests, an avenger by kills, a pragmatist (the default) by both",
)
class Characters(GroupCog, name="character", description="Make and look after heroes"):
    @app_commands.command()
    async def roll(self, interaction: Interaction, name: Name, type: HeroType = "pragmatist") -> None:
        """Roll a new Crimefighters hero.

        Args:
            name: The hero's name
        """
        await play(interaction, RollCharacter(name=name, type=type))

    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: Name,
        physical_power: Score,
        mental_aptitude: Score,
        willpower: Score,
        accuracy_left: Score,
        accuracy_right: Score,
        agility: Score,
        presence: Score,
        hit_points: Range[int, 1, 999] | None = None,
        type: HeroType = "pragmatist",
        power: PowerName | None = None,
        money: Range[int, 0, 1_000_000] | None = None,
    ) -> None:
        """Type in a Crimefighters hero you already have. No bonuses are added.

        Args:
            name: The hero's name
            physical_power: Final score
            mental_aptitude: Final score
            willpower: Final score
            accuracy_left: Final score
            accuracy_right: Final score
            agility: Final score
            presence: Final score
            hit_points: Rolled if left out
            power: Their mysterious power, if any
            money: In dollars; rolled if left out
        """
        scores = (physical_power, mental_aptitude, willpower, accuracy_left, accuracy_right, agility, presence)
        action = CreateCharacter(name=name, scores=scores, hit_points=hit_points, type=type, power=power, money=money)
        await play(interaction, action)

    @app_commands.command()
    async def sheet(self, interaction: Interaction, who: Anyone | None = None, picture: bool = False) -> None:
        """See a character's sheet.

        Args:
            picture: Draw it as a police dossier
        """
        await play(interaction, ShowSheetAsPicture(who=who) if picture else ShowSheet(who=who))

    @app_commands.command(name="list")
    async def list_heroes(self, interaction: Interaction) -> None:
        """See every player's characters."""
        await play(interaction, ListHeroes())

    @app_commands.command()
    async def use(self, interaction: Interaction, who: Who | None = None) -> None:
        """Switch to another of your characters.

        Args:
            who: The one to play
        """
        await play(interaction, UseSheet(who=who))

    @app_commands.command()
    async def rename(self, interaction: Interaction, name: Name, who: Who | None = None) -> None:
        """Change a character's name.

        Args:
            name: The new name
        """
        await play(interaction, RenameSheet(name=name, who=who))

    @app_commands.command()
    async def retire(self, interaction: Interaction, who: Who | None = None) -> None:
        """Take a hero out of play."""
        await play(interaction, RetireSheet(who=who))

    @app_commands.command()
    async def skills(self, interaction: Interaction, who: Who | None = None) -> None:
        """Buy skills from menus."""
        await play(interaction, BuySkills(who=who))

    @app_commands.command()
    async def learn(self, interaction: Interaction, skill: SkillName, who: Who | None = None) -> None:
        """Buy a skill by name.

        Args:
            skill: One or several, such as Judo, Stealth, Language French
        """
        await play(interaction, LearnSkill(skill=skill, who=who))

    @app_commands.command()
    async def forget(self, interaction: Interaction, skill: SkillName, who: Who | None = None) -> None:
        """GM: take a skill away and refund it.

        Args:
            skill: The skill
            who: Whose it is
        """
        await play(interaction, ForgetSkill(skill=skill, who=who))

    @app_commands.command()
    async def equip(
        self,
        interaction: Interaction,
        weapon: AnyWeapon,
        who: Who | None = None,
        hand: Hand | None = None,
        count: Range[int, 1, 20] | None = None,
    ) -> None:
        """Take a weapon, loaded and holstered. It becomes your default.

        Args:
            weapon: Such as Colt .45
            hand: The hand they shoot with from now on
            count: How many, for knives to throw
        """
        await play(interaction, EquipWeapon(weapon=weapon, who=who, hand=hand, count=count))

    @app_commands.command()
    async def drop(self, interaction: Interaction, weapon: OwnWeapon, who: Who | None = None) -> None:
        """Give up a weapon.

        Args:
            weapon: One that they carry
        """
        await play(interaction, DropWeapon(weapon=weapon, who=who))

    @app_commands.command()
    async def export(self, interaction: Interaction, who: Who | None = None) -> None:
        """Save a character as a file, without the GM's secrets."""
        await play(interaction, ExportCharacter(who=who))

    @app_commands.command(name="import")
    async def import_character(self, interaction: Interaction, file: Attachment, name: Name | None = None) -> None:
        """Bring in a character from a file, as your own.

        Args:
            file: From /character export
            name: A new name, if theirs is taken here
        """
        await play_file(interaction, [file], MOST_BYTES, lambda data: ImportCharacter(content=data, name=name))
