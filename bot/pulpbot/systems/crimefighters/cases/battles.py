"""A scene's fight or chase, set up as the file describes it."""

from dataclasses import replace

from pulpbot.game.action import Action
from pulpbot.game.messages import GM, TABLE
from pulpbot.game.text import lines, listed, small
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.cars.chasing import Entrant, SetChase
from pulpbot.systems.crimefighters.cars.tables import VEHICLES
from pulpbot.systems.crimefighters.cases.cast import bring_on, take_side
from pulpbot.systems.crimefighters.cases.format import Battle, Pursuit
from pulpbot.systems.crimefighters.cases.progress import Progress
from pulpbot.systems.crimefighters.cases.watch import keep_watch
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.fight.actions import NextStep, fight_controls, prompt_gm
from pulpbot.systems.crimefighters.fight.start import RunningFight, StartFight
from pulpbot.systems.crimefighters.fight.state import Fight, current_fight
from pulpbot.systems.crimefighters.fight.tracker import waiting_for
from pulpbot.systems.crimefighters.rewards.heroes import living_heroes


class CaseFight(RunningFight):
    """The case looks at each step as it ends. Left to the clock, a reminder would come a second late."""

    kind = "case_fight"

    def intercept(self, turn: Turn, action: Action) -> bool:
        if isinstance(action, NextStep):
            action.resolve(turn)
        elif not super().intercept(turn, action):
            return False
        keep_watch(turn)
        return True


def _place(turn: Turn, fight: Fight, progress: Progress, battle: Battle) -> None:
    for person in progress.people(turn.game, battle.cast):
        take_side(fight, person, progress.sides.get(person.id, "foes"))
    for name, cover in battle.cover.items():
        for person in progress.people(turn.game, [name]):
            if not person.hidden:
                fight.enlist(person).cover = cover


def _open_fight(turn: Turn, progress: Progress, battle: Battle) -> None:
    """The usual opening, told once the sides are right, so that no ally is offered as a target."""
    opening = replace(turn, messages=[])
    StartFight(**battle.model_dump(include={"distance", "light", "surprise", "prepared", "drawn"})).resolve(opening)
    plain = current_fight(turn.game)
    turn.game.remove(plain)
    fight = turn.game.add(CaseFight(**dict(plain)))
    called = progress.people(turn.game, battle.cast)
    others = [person for person in progress.whole_cast(turn.game) if not person.hidden and person not in called]
    for person in others:
        take_side(fight, person, "out")
    _place(turn, fight, progress, battle)
    for message in opening.messages:
        if message.audience == GM:
            turn.tell(GM, message.card)
        elif message.audience == TABLE:
            outbreak, _, *advice = message.card.text.split("\n")
            text = lines(outbreak, waiting_for(turn.game, fight, mentions=True), *advice)
            turn.tell(TABLE, text, *fight_controls(turn.game, fight), ping=message.ping)
    if allies := listed(person for person in others if progress.sides.get(person.id) == "heroes" and not person.down):
        turn.show(small(f"Those from other scenes are left out, {allies} too. Bring anyone in: `/fight set side`."))


def start_battle(turn: Turn, progress: Progress, battle: Battle) -> None:
    """If a fight is already on, they join it."""
    bring_on(turn, progress, progress.people(turn.game, battle.cast))
    if turn.game.all(Fight):
        _place(turn, current_fight(turn.game), progress, battle)
        turn.show("They are in the fight that is already on. Change its range or light with `/fight set`.")
    else:
        _open_fight(turn, progress, battle)
    prompt_gm(turn, current_fight(turn.game))
    keep_watch(turn)


def _entrant(vehicle: str, people: list[Character]) -> Entrant:
    """The best driver takes the wheel."""
    able = [person for person in people if not person.down]
    able.sort(key=lambda person: (not person.knows("Driving"), not person.good_driver))
    return Entrant(vehicle=vehicle, crew=", ".join(person.name for person in able[: VEHICLES[vehicle].seats]))


def start_pursuit(turn: Turn, progress: Progress, pursuit: Pursuit) -> None:
    theirs = _entrant(pursuit.vehicle, progress.people(turn.game, pursuit.cast))
    ours = _entrant(pursuit.heroes_vehicle, living_heroes(turn.game))
    quarry, pursuer = (theirs, ours) if pursuit.fleeing else (ours, theirs)
    SetChase(quarry=quarry, pursuer=pursuer, gap=pursuit.gap).resolve(turn)
