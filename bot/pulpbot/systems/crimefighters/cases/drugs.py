"""A case's own drug. Only the GM learns that it was there, whether it worked and when it ends."""

from pulpbot.core.action import GMAction
from pulpbot.core.messages import GM
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.cases.fields import amount
from pulpbot.systems.crimefighters.cases.format import Drug
from pulpbot.systems.crimefighters.cases.progress import Progress
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.hazards.drugs import resistance
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.text import dotted, escape, lines
from pulpbot.words.units import HOUR, show_seconds
from pulpbot.world.clock import Timer, now
from pulpbot.world.sheets import check_control


class CaseDose(Timer):
    kind = "case_dose"

    # Already Markdown.
    name: str
    victim_id: int | None = None

    def ring(self, turn: Turn) -> None:
        if victim := turn.game.get(Character, self.victim_id):
            victim.entranced &= any(dose.victim_id == victim.id for dose in turn.game.all(CaseDose))
        turn.tell(GM, f"{self.name}: the drug **wears off**.")

    def screen(self, game: Game) -> tuple[str, str]:
        return "Case", dotted(self.name, f"{show_seconds(self.due - now(game))} left")


class ResistDrug(GMAction):
    """It is resisted as a knockout drug is."""

    part_of = Progress

    drug: Drug
    picked: tuple[int, ...] = ()

    def resolve(self, turn: Turn) -> None:
        for victim_id in self.picked:
            self._resist(turn, check_control(turn, turn.game.get(Character, victim_id)))

    def _resist(self, turn: Turn, victim: Character) -> None:
        resists, working = resistance(victim, "knockout").roll(turn.secret_dice)
        if resists:
            turn.tell(GM, lines(f"{victim.gm_name} **resists** the drug.", working))
            return
        seconds = amount(self.drug.hours, turn.secret_dice) * HOUR
        name = dotted(escape(self.drug.name), victim.gm_name)
        turn.game.add(CaseDose(due=now(turn.game) + seconds, name=name, victim_id=victim.id))
        victim.entranced = True
        for fight in turn.game.all(Fight):
            fight.enlist(victim).drop_orders()
        outcome = f"{victim.gm_name} is **drugged** for {show_seconds(seconds)}, and acts only on your word."
        turn.tell(GM, lines(outcome, working, escape(self.drug.text)))
