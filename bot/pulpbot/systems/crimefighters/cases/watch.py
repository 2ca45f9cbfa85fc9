"""What a case keeps an eye on while the clock runs: timed events, breaking morale and drugged blades."""

from pulpbot.game.clock import Activity, Living, Timer, now
from pulpbot.game.messages import GM, TABLE, Button
from pulpbot.game.state import Game
from pulpbot.game.text import dotted, escape, lines
from pulpbot.game.turn import Turn
from pulpbot.game.units import show_seconds
from pulpbot.systems.crimefighters.cases.cast import bring_on
from pulpbot.systems.crimefighters.cases.drugs import ResistDrug
from pulpbot.systems.crimefighters.cases.fields import rolled
from pulpbot.systems.crimefighters.cases.format import Drug, Event, Morale
from pulpbot.systems.crimefighters.cases.progress import Progress
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.fight.actions import Declare
from pulpbot.systems.crimefighters.fight.state import Fight


class PendingEvent(Timer):
    kind = "case_event"

    event: Event

    def ring(self, turn: Turn) -> None:
        turn.tell(GM, lines(f"**{escape(self.event.name)}**: time is up.", rolled(self.event.text, turn.secret_dice)))
        turn.tell(TABLE, escape(self.event.read))
        for progress in turn.game.all(Progress):
            bring_on(turn, progress, progress.people(turn.game, self.event.cast))

    def screen(self, game: Game) -> tuple[str, str]:
        return "Case", dotted(escape(self.event.name), f"in {show_seconds(self.due - now(game))}")


class Watch(Living):
    """It holds its own copies, so that a second of a fight never opens the case's text."""

    kind = "case_watch"

    # Each is dropped once the GM has been reminded.
    morale: list[Morale] = []
    drugs: list[Drug] = []
    # Each fighter's lethal wounds when last looked at.
    wounds: dict[int, int] = {}

    def live(self, turn: Turn, seconds: int, activity: Activity) -> None:
        self.look(turn)

    def look(self, turn: Turn) -> None:
        for fight, progress in zip(turn.game.all(Fight), turn.game.all(Progress), strict=False):
            self.morale = [morale for morale in self.morale if not _breaks(turn, fight, progress, morale)]
            for drug in filter(progress.allows, self.drugs):
                self._offer_doses(turn, fight, progress, drug)
            if self.drugs:
                self.wounds = {person.id: person.wounds.lethal for person, _ in fight.cast(turn.game)}

    def _offer_doses(self, turn: Turn, fight: Fight, progress: Progress, drug: Drug) -> None:
        """The GM confirms it, since someone else may have dealt the wound in the same second."""
        for bearer in progress.people(turn.game, drug.cast):
            fighter = fight.fighters.get(bearer.id)
            victim = turn.game.get(Character, fighter.last_target) if fighter and not fighter.absent else None
            if victim and victim.wounds.lethal > self.wounds.get(victim.id, victim.wounds.lethal):
                self.wounds[victim.id] = victim.wounds.lethal
                turn.tell(
                    GM,
                    f"**{escape(drug.name)}**: {victim.gm_name} is wounded, with {bearer.gm_name} attacking. "
                    "If the blade went in, roll to resist.",
                    Button(label="Roll to resist", action=ResistDrug(drug=drug, picked=(victim.id,)), once=True),
                )


def _breaks(turn: Turn, fight: Fight, progress: Progress, morale: Morale) -> bool:
    group = progress.people(turn.game, morale.cast)
    fighting = {person.id for person, _ in fight.in_sight(turn.game)}
    left = tuple(person.id for person in group if person.id in fighting)
    targets = progress.people(turn.game, [morale.target or ""])
    beaten = sum(person.down for person in group) >= morale.losses
    if not (left and (beaten or any(target.down for target in targets))):
        return False
    turn.tell(GM, escape(morale.text), Button(label="They flee", action=Declare(actions="flee", ids=left)))
    return True


def keep_watch(turn: Turn) -> None:
    for watch in turn.game.all(Watch):
        watch.look(turn)
