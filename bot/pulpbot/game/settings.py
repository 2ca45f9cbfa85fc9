"""A game's house rules, and where its table is."""

from typing import Literal

from pydantic import Field

from pulpbot.game.action import GMAction
from pulpbot.game.messages import Card
from pulpbot.game.state import Entity, Header
from pulpbot.game.text import lines, listed, mention, small
from pulpbot.game.turn import Turn

Death = Literal["wounds", "below-zero"]
MindPowers = Literal["as-written", "contested"]
LuckFor = Literal["power", "everyone"]

# In place of a system's id: go by what is in the game.
AUTO = "auto"

_MEANINGS = {
    "death": {
        "wounds": "only lethal wounds kill, when they reach hit points",
        "below-zero": "out at 0 hit points and dead below, from any wounds",
    },
    "mind_powers": {
        "as-written": "ESP and Hypnotism roll against the user's own Willpower",
        "contested": "ESP and Hypnotism roll against twice the user's Willpower, less the victim's",
    },
    "luck": {
        "power": "tracked for holders of the Luck power, and anyone you name",
        "everyone": "tracked for every hero",
    },
}


class Settings(Entity):
    kind = "settings"

    death: Death = "wounds"
    mind_powers: MindPowers = "as-written"
    luck: LuckFor = "power"
    system: str = Field(default=AUTO, pattern=r"^\w{1,30}$")


class ChangeSettings(GMAction):
    """With nothing given, it only shows them."""

    death: Death | None = None
    mind_powers: MindPowers | None = None
    luck: LuckFor | None = None
    system: str | None = None
    table: int | None = None
    follow_players: bool | None = None

    def resolve(self, turn: Turn) -> None:
        settings, header = turn.game.one(Settings), turn.game.header
        for name in (*_MEANINGS, "system"):
            setattr(settings, name, getattr(self, name) or getattr(settings, name))
        if self.table:
            header.table, header.table_is_fixed = self.table, True
        if self.follow_players is not None:
            header.table_is_fixed = not self.follow_players
        chosen = {name: getattr(settings, name) for name in _MEANINGS}
        text = lines(
            *(f"**{name}** `{value}`: {_MEANINGS[name][value]}" for name, value in chosen.items()),
            f"**system** `{settings.system}`: {_system(settings)}",
            f"**table** {_table(header)}",
            f"**GM** {listed(map(mention, header.gms))}",
            small("Change one like this: `/game settings luck:everyone`"),
        )
        turn.show(Card(title="Game settings", text=text))


def _system(settings: Settings) -> str:
    if settings.system == AUTO:
        return "`/rules` goes by the players' sheets or the train scene, or else takes Crimefighters"
    return "`/rules` puts it first"


def _table(header: Header) -> str:
    where = f"<#{header.table}>" if header.table else "none yet"
    return f"{where}, fixed" if header.table_is_fixed else f"{where}, and it follows the players"
