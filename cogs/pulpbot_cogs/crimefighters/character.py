from typing import Any

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from pulpbot.chat.client import play
from pulpbot.chat.commands import command, options_of
from pulpbot.chat.downloads import play_file
from pulpbot.systems.crimefighters.combat.weapons import DropWeapon, EquipWeapon
from pulpbot.systems.crimefighters.creation import CreateCharacter, RollCharacter
from pulpbot.systems.crimefighters.people.person import ATTRIBUTES
from pulpbot.systems.crimefighters.skills.learning import ForgetSkill, LearnSkill
from pulpbot.systems.crimefighters.skills.shop import BuySkills
from pulpbot.table.character_files import MOST_BYTES, ExportCharacter, ImportCharacter
from pulpbot.table.owners import RetireSheet
from pulpbot.table.roster import ListHeroes, RenameSheet, ShowSheet, ShowSheetAsPicture, UseSheet

Score = Range[int, 1, 200]


class Characters(GroupCog, name="character", description="Make and look after heroes"):
    roll = command(RollCharacter, "Roll a new Crimefighters hero.")
    list_ = command(ListHeroes, "See every player's characters.")
    use = command(UseSheet, "Switch to another of your characters.")
    rename = command(RenameSheet, "Change a character's name.")
    retire = command(RetireSheet, "Take a hero out of play.")
    skills = command(BuySkills, "Buy skills from menus.")
    learn = command(LearnSkill, "Buy a skill by name.")
    forget = command(ForgetSkill, "GM: take a skill away and refund it.")
    equip = command(
        EquipWeapon, "Take a weapon, loaded and holstered. It becomes your default.", "weapon! who hand count"
    )
    drop = command(DropWeapon, "Give up a weapon.", "weapon who")
    export = command(ExportCharacter, "Save a character as a file, without the GM's secrets.")

    @app_commands.command(description="Type in a Crimefighters hero you already have. No bonuses are added.")
    @app_commands.describe(**dict.fromkeys(ATTRIBUTES, "Final score"))
    @options_of(CreateCharacter, f"name {' '.join(ATTRIBUTES)} hit_points type power money")
    async def create(
        self,
        interaction: Interaction,
        /,
        physical_power: Score,
        mental_aptitude: Score,
        willpower: Score,
        accuracy_left: Score,
        accuracy_right: Score,
        agility: Score,
        presence: Score,
        **typed: Any,
    ) -> None:
        scores = (physical_power, mental_aptitude, willpower, accuracy_left, accuracy_right, agility, presence)
        await play(interaction, CreateCharacter(scores=scores, **typed))

    @app_commands.command(description="See a character's sheet.")
    @app_commands.describe(picture="Draw it as a police dossier")
    @options_of(ShowSheet, "who picture")
    async def sheet(self, interaction: Interaction, /, picture: bool = False, **typed: Any) -> None:
        await play(interaction, (ShowSheetAsPicture if picture else ShowSheet)(**typed))

    @app_commands.command(name="import", description="Bring in a character from a file, as your own.")
    @app_commands.describe(file="From /character export")
    @options_of(ImportCharacter, "file name")
    async def import_(self, interaction: Interaction, /, file: Attachment, **typed: Any) -> None:
        await play_file(interaction, [file], MOST_BYTES, lambda data: ImportCharacter(content=data, **typed))
