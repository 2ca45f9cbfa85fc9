"""Which system a game plays, and so whose rules come first."""

from pulpbot.game.rulebook import System
from pulpbot.game.settings import Settings
from pulpbot.game.sheets import Sheet
from pulpbot.game.state import Game
from pulpbot.systems.catalog import SYSTEMS
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.train.scene import TrainScene

_BY_ID = {system.id: system for system in SYSTEMS}

# Systems whose rules a game of another also uses.
_ALSO_USES = {"busters": ("coc",), "firearms": ("coc",), "coc": ("busters", "firearms")}


def system_of(game: Game) -> System:
    return _BY_ID.get(game.one(Settings).system) or _BY_ID[_inferred(game)]


def in_use(system: System) -> tuple[str, ...]:
    return (system.id, *_ALSO_USES.get(system.id, ()))


def _inferred(game: Game) -> str:
    # NPCs do not count: the order of a player's suggestions would give away one that the GM has hidden.
    heroes = [sheet for sheet in game.all(Sheet) if not (sheet.is_npc or sheet.hidden or sheet.retired)]
    investigators = [sheet for sheet in heroes if isinstance(sheet, Investigator)]
    if len(investigators) * 2 > len(heroes):
        if any(investigator.house_gun for investigator in investigators):
            return "firearms"
        return "busters" if any(investigator.gun for investigator in investigators) else "coc"
    return "train" if not heroes and game.one(TrainScene).conditions else "crimefighters"
