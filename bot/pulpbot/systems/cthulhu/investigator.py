"""An investigator, an NPC or a monster as the game knows them."""

from collections.abc import Sequence

from pulpbot.game.dials import Dial
from pulpbot.game.messages import Card
from pulpbot.game.state import Game
from pulpbot.game.turn import Turn
from pulpbot.pictures.views import Dossier
from pulpbot.systems.cthulhu.dials import investigator_dials
from pulpbot.systems.cthulhu.dossier import investigator_dossier
from pulpbot.systems.cthulhu.person import Person
from pulpbot.systems.cthulhu.portable import PORTABLE, check_arrival
from pulpbot.systems.cthulhu.sheet import gm_lines, investigator_card, untold_sanity


class Investigator(Person):
    """A person's numbers, joined to the modules that show, set and import them."""

    kind = "investigator"
    described_as = "a Call of Cthulhu character"
    made_with = "`/coc investigator name:Gem`"
    played_with = "`/coc check`, `/busters shoot` or `/firearms shoot`; `/help cthulhu` has the rest"
    portable = PORTABLE

    def card(self, game: Game) -> Card:
        return investigator_card(self)

    def dossier(self) -> Dossier:
        return investigator_dossier(self)

    def secrets(self, game: Game) -> str:
        return untold_sanity(self)

    def screen(self, game: Game) -> tuple[str, str] | None:
        return None if self.retired else ("NPCs" if self.is_npc else "Investigators", gm_lines(self))

    def dials(self) -> Sequence[Dial]:
        return investigator_dials(self)

    def after_import(self, turn: Turn) -> None:
        check_arrival(self)
