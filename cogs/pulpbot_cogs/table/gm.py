import re
from typing import Any

from discord import Interaction, User, app_commands
from discord.app_commands import Transform
from discord.ext.commands import GroupCog

from pulpbot.chat.autocomplete import Suggest
from pulpbot.chat.client import bot_of, caller_of, play
from pulpbot.chat.commands import options_of
from pulpbot.core.turn import Asker
from pulpbot.referee.inbox import ShowInbox
from pulpbot.table.overrides import SetValue, settable_names
from pulpbot.table.owners import GiveSheets
from pulpbot.table.rolls import SecretRoll
from pulpbot.table.roster import ShowScreen
from pulpbot.table.seats import ClaimChair, SeatGM
from pulpbot.table.whispers import Whisper
from pulpbot.words.names import key
from pulpbot.world.sheets import Sheet, find_sheets
from pulpbot_cogs.options import Several, Words
from pulpbot_cogs.table.roll_options import SecretNotation, spelled_out

_OWNER = "owner"
_BARE_CHANCE = re.compile(r"^\s*([0-9]{1,3}) ?(?:%|$)")


def _fields(asker: Asker, typed: str, options: dict[str, Any]) -> list[tuple[str, str]]:
    if not asker.is_gm:
        return []
    sheets = find_sheets(asker, Sheet, options.get("who") or "all", hidden_too=True)
    settables = [settable for sheet in sheets[:1] for settable in settable_names(sheet).nearest(typed)]
    owner = [_OWNER] * any(not sheet.is_npc for sheet in sheets[:1]) * _OWNER.startswith(key(typed))
    return [
        *((f"{settable.name} ({settable.shown})", settable.name) for settable in settables),
        *((name, name) for name in owner),
    ]


async def _member_named(interaction: Interaction, typed: str) -> int | None:
    if mentioned := re.fullmatch(r"\s*<@!?([0-9]{15,19})>\s*", typed):
        return int(mentioned[1])
    # A search spends the gateway's small allowance, so only a GM may cause one.
    if interaction.guild is None or not (await bot_of(interaction).referee.look(caller_of(interaction))).is_gm:
        return None
    name = typed.strip().removeprefix("@").casefold()
    found = await interaction.guild.query_members(name, limit=100, cache=False) if name else []
    named = [each for each in found if not each.bot and name in (each.name.casefold(), each.display_name.casefold())]
    return named[0].id if len(named) == 1 else None


Field = Transform[str, Suggest(_fields)]


class GameMaster(GroupCog, name="gm", description="The GM's chair, secret rolls and screen"):
    @app_commands.command()
    async def claim(self, interaction: Interaction) -> None:
        """Take the GM's chair, if this game has never had a GM."""
        await play(interaction, ClaimChair())

    @app_commands.command()
    async def handover(self, interaction: Interaction, user: User) -> None:
        """Make someone the only GM. They will see all the game's secrets.

        Args:
            user: The new GM
        """
        await play(interaction, SeatGM(user_id=user.id, is_bot=user.bot, alone=True))

    @app_commands.command()
    async def add(self, interaction: Interaction, user: User) -> None:
        """Add a co-GM. They will see all the game's secrets.

        Args:
            user: The co-GM
        """
        await play(interaction, SeatGM(user_id=user.id, is_bot=user.bot, alone=False))

    @app_commands.command()
    async def roll(self, interaction: Interaction, dice: SecretNotation, label: Words = "") -> None:
        """GM: roll in secret. The result comes by DM, with a button to reveal it.

        Args:
            dice: Such as d100, or 20% for a chance
            label: What the roll is for
        """
        notation, name = await spelled_out(interaction, _BARE_CHANCE.sub(r"d100<=\1", dice))
        await play(interaction, SecretRoll(notation=notation, label=label or name))

    @app_commands.command()
    async def inbox(self, interaction: Interaction) -> None:
        """GM: read the secret rolls and events again."""
        await play(interaction, ShowInbox())

    @app_commands.command()
    async def screen(self, interaction: Interaction) -> None:
        """GM: see everything that is hidden."""
        await play(interaction, ShowScreen())

    @app_commands.command()
    @options_of(Whisper, "user text")
    async def whisper(self, interaction: Interaction, /, user: User, **typed: Any) -> None:
        """GM: tell one player something in private.

        Args:
            user: The player
        """
        await play(interaction, Whisper(user_id=user.id, is_bot=user.bot, **typed))

    @app_commands.command(name="set")
    async def set_value(self, interaction: Interaction, who: Several, field: Field, value: Words) -> None:
        """GM: correct anything on a sheet.

        Args:
            who: A character, or several, such as Dan or thugs
            field: Such as hit_points_left, ammo, agility or owner
            value: The new value, or a change such as +2 or -2
        """
        if key(field) in (_OWNER, "player"):
            await play(interaction, GiveSheets(who=who, user_id=await _member_named(interaction, value)))
        else:
            await play(interaction, SetValue(who=who, field=field, value=value))
