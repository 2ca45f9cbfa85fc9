"""Options that take dice or a saved roll. Their suggestions come from outside the game's state."""

from discord import Interaction
from discord.app_commands import Transform

from pulpbot.chat.autocomplete import CHOICE_LENGTH, Suggesting
from pulpbot.chat.client import bot_of, caller_of
from pulpbot.store import games, rolls
from pulpbot.table.rolls import plain_dice
from pulpbot.table.saved_rolls import Macro, macro_called, macro_names, macros_of, suggest_rolls


async def _macros(interaction: Interaction) -> list[Macro]:
    async with bot_of(interaction).database.reading() as db:
        return await macros_of(db, interaction.user.id)


async def spelled_out(interaction: Interaction, typed: str) -> tuple[str, str]:
    """The notation, and the name of the saved roll if it was one. Plain dice never touch the database."""
    macro = None if plain_dice(typed) else macro_called(await _macros(interaction), typed)
    return (macro.notation, macro.name) if macro else (typed, "")


class _SuggestRolls(Suggesting):
    def __init__(self, secret: bool) -> None:
        self._secret = secret

    async def offered(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        bot, user_id = bot_of(interaction), interaction.user.id
        if len(typed) > CHOICE_LENGTH:
            return []
        asker = await bot.referee.look(caller_of(interaction))
        async with bot.database.reading() as db:
            # In a DM or as a guest, `/roll` is logged in the personal game.
            in_personal = asker.caller.guild_id is None and not self._secret
            game = await games.personal(db, user_id) if in_personal else asker.game
            recent = await rolls.recent(db, game.id, user_id, self._secret) if game else []
            macros = await macros_of(db, user_id)
        return suggest_rolls(asker, typed, macros, recent)


class _SuggestMacros(Suggesting):
    async def offered(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        macros = macro_names(await _macros(interaction)).nearest(typed[:CHOICE_LENGTH])
        return [(macro.label, macro.name) for macro in macros]


Notation = Transform[str, _SuggestRolls(secret=False)]
SecretNotation = Transform[str, _SuggestRolls(secret=True)]
MacroName = Transform[str, _SuggestMacros()]
