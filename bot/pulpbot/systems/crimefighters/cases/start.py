"""`/case start`."""

from typing import Annotated

from pulpbot.core.action import GMAction
from pulpbot.core.messages import TABLE, Button, Card
from pulpbot.core.options import from_names
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.cases.cast import load_cast
from pulpbot.systems.crimefighters.cases.entering import ShowScene
from pulpbot.systems.crimefighters.cases.format import Case
from pulpbot.systems.crimefighters.cases.progress import CaseText, Progress
from pulpbot.systems.crimefighters.cases.reading import shipped_cases
from pulpbot.systems.crimefighters.cases.scenes import RunningCase
from pulpbot.systems.crimefighters.cases.watch import Watch
from pulpbot.systems.crimefighters.luck import begin_adventure
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, dotted, escape, lines, small


class StartCase(GMAction):
    """With neither a name nor a file's case, it offers the shipped ones."""

    name: Annotated[
        str | None,
        from_names(lambda asker: shipped_cases()),
        "A case that comes with Pulpbot. Leave out both options to be offered one",
    ] = None
    case: Case | None = None

    def resolve(self, turn: Turn) -> None:
        for progress in turn.game.all(Progress):
            raise Refusal(f"**{escape(progress.title)}** is still open. Go on with `/case scene`, or `/case close` it.")
        if self.name and self.case:
            raise Refusal("Give `name` for a case that comes with Pulpbot or `file` for your own, not both.")
        if case := shipped_cases().pick(self.name, "case") if self.name else self.case:
            _begin(turn, case)
            return
        turn.show(
            lines("Which case? Nothing in it is shown until you choose to.", small("Or attach your own as `file`.")),
            *(Button(label=each.title, action=StartCase(name=each.title)) for each in shipped_cases().things),
        )


def _begin(turn: Turn, case: Case) -> None:
    game = turn.game
    game.add(CaseText(case=case))
    progress = game.add(RunningCase(title=case.title, flags={flag.name: flag.starts for flag in case.flags}))
    load_cast(game, case, progress)
    morale = [each for scene in case.scenes for each in scene.morale]
    game.add(Watch(morale=morale, drugs=[drug for scene in case.scenes for drug in scene.drugs]))
    turn.tell(TABLE, f"A new case begins: **{escape(case.title)}**")
    begin_adventure(turn)
    loaded = dotted(counted(len(case.scenes), "scene"), f"{counted(len(progress.sides), 'person', 'people')}, hidden")
    first = ShowScene(name=case.scenes[0].name)
    turn.show(
        Card(title=escape(case.title), text=lines(escape(case.notes), small(loaded), small(escape(case.credit)))),
        Button(label="First scene", action=first, style="main"),
    )
