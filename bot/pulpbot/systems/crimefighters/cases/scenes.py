"""`/case scene`: the GM's page for each scene."""

from collections.abc import Iterator
from typing import Annotated

from pulpbot.core.messages import TABLE, Button, Card, Menu, Option
from pulpbot.core.options import from_names
from pulpbot.core.state import Game
from pulpbot.core.turn import Asker, Turn
from pulpbot.systems.crimefighters.cases.beats import PlayBeat, beat_button, beat_label
from pulpbot.systems.crimefighters.cases.cast import bring_on
from pulpbot.systems.crimefighters.cases.format import Beat, Case, CaseScene, Clue, Hidden, Lock, Roll
from pulpbot.systems.crimefighters.cases.progress import CaseAction, Progress, names_of, running_case
from pulpbot.systems.crimefighters.checks.reading import NUMERALS
from pulpbot.systems.crimefighters.people.sheet import screen_lines
from pulpbot.words.names import Names, key, plain_names
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import dotted, escape, lines

# All that Discord shows under a menu's option.
DETAIL_LENGTH = 100


def _is_in_menu(beat: Beat) -> bool:
    """A clue's note says when to give it, which a menu can show beside its name and a button cannot."""
    return isinstance(beat, Clue) and 0 < len(beat.notes) <= DETAIL_LENGTH


def _tick(progress: Progress, scene: CaseScene, beat: Beat) -> str:
    return "✓ " * progress.has_played(scene, beat)


def _beat_line(progress: Progress, scene: CaseScene, beat: Beat) -> str:
    """Nothing, if its button says it all."""
    figure = ""
    if isinstance(beat, Roll | Hidden):
        figure = f"{beat.chance}%"
    elif isinstance(beat, Lock):
        figure = f"class {NUMERALS[beat.level - 1]}"
    tick, details = _tick(progress, scene, beat), dotted(figure, escape(beat.notes))
    return dotted(f"{tick}**{escape(beat_label(beat))}**", details) if tick or details else ""


def _scene_card(progress: Progress, scene: CaseScene) -> Card:
    unread = "" if scene.name in progress.read else scene.read
    read = lines(*(f"> {escape(paragraph)}" for paragraph in unread.split("\n") if paragraph))
    buttons = [beat for beat in scene.beats() if progress.allows(beat) and not _is_in_menu(beat)]
    beats = lines(*(_beat_line(progress, scene, beat) for beat in buttons))
    flags = lines(*(f"{escape(flag)}: **{'yes' if progress.is_set(flag) else 'no'}**" for flag in scene.flags))
    text = "\n\n".join(filter(None, [read, escape(scene.notes), beats, flags]))
    return Card(title=escape(scene.name), text=text or "This scene has no notes.")


def _scene_menus(case: Case, progress: Progress, scene: CaseScene) -> list[Menu]:
    clues = tuple(
        Option(label=_tick(progress, scene, clue) + clue.name, value=clue.name, detail=clue.notes)
        for clue in scene.clues
        if progress.allows(clue) and _is_in_menu(clue)
    )
    onward = {key(name) for name in scene.leads_to}
    scenes = tuple(
        Option(label=each.name, value=each.name, detail="Leads on from here" * (key(each.name) in onward))
        for each in sorted(case.scenes, key=lambda each: key(each.name) not in onward)
    )
    give = GiveSceneClue(case_id=progress.id, scene=scene.name)
    return [
        *([Menu(label="Give the table a clue…", options=clues, action=give)] if clues else []),
        Menu(label="Go to another scene…", options=scenes, action=ShowScene(case_id=progress.id)),
    ]


def _story_buttons(game: Game, progress: Progress, scene: CaseScene) -> list[Button]:
    entrances = [
        (name, Button(label=f"Enter: {name}", action=BringOn(case_id=progress.id, name=name)))
        for name in scene.cast
        if any(person.hidden for person in progress.people(game, [name]))
    ]
    beats = [
        (beat.name, beat_button(progress, scene, beat))
        for beat in scene.beats()
        if progress.allows(beat) and not _is_in_menu(beat)
    ]
    return [button for _, button in sorted(entrances + beats, key=lambda named: scene.place_in_order(named[0]))]


def _scene_buttons(game: Game, progress: Progress, scene: CaseScene) -> Iterator[Button]:
    case_id = progress.id
    if scene.read:
        read = ReadAloud(case_id=case_id, scene=scene.name)
        yield Button(label="Read aloud", action=read, style="plain" if scene.name in progress.read else "main")
    yield from _story_buttons(game, progress, scene)
    for flag in scene.flags:
        change = SetFlag(case_id=case_id, scene=scene.name, flag=flag, value=not progress.is_set(flag))
        yield Button(label=f"Set {'yes' if change.value else 'no'}: {flag}", action=change)
    if scene.cast:
        yield Button(label="Who is here", action=ShowCast(case_id=case_id, scene=scene.name))
    if scene.leads_to:
        yield Button(label=f"Go: {scene.leads_to[0]}", action=ShowScene(case_id=case_id, name=scene.leads_to[0]))


def show_scene(turn: Turn, case: Case, progress: Progress, scene: CaseScene, replaces: bool = False) -> None:
    progress.scene = scene.name
    controls: list[Menu | Button] = [*_scene_menus(case, progress, scene), *_scene_buttons(turn.game, progress, scene)]
    turn.show(_scene_card(progress, scene), *controls, replaces=replaces)


def _scene_names(asker: Asker) -> Names[CaseScene]:
    return names_of(running_case(asker.game)[0].scenes if asker.is_gm else [])


class ShowScene(CaseAction):
    """With no name, the scene that the table is in."""

    name: Annotated[
        str | None, from_names(_scene_names), "The scene or place to go to. Leave it out for the one you are in"
    ] = None
    picked: tuple[str, ...] = ()

    def resolve(self, turn: Turn) -> None:
        case, progress = self.open(turn)
        typed = self.name or next(iter(self.picked), progress.scene or case.scenes[0].name)
        show_scene(turn, case, progress, names_of(case.scenes).pick(typed, "scene"))


class _InScene(CaseAction):
    scene: str

    def find(self, case: Case) -> CaseScene:
        return names_of(case.scenes).pick(self.scene, "scene")


class ReadAloud(_InScene):
    def resolve(self, turn: Turn) -> None:
        case, progress = self.open(turn)
        scene = self.find(case)
        if scene.name in progress.read:
            turn.object("The table has heard that already.")
        else:
            progress.read.append(scene.name)
        turn.tell(TABLE, escape(scene.read))
        show_scene(turn, case, progress, scene, replaces=True)


class GiveSceneClue(_InScene):
    picked: tuple[str, ...] = ()

    def resolve(self, turn: Turn) -> None:
        for name in self.picked:
            PlayBeat(case_id=self.case_id, scene=self.scene, beat=name).resolve(turn)
        # Afresh, since Discord does not report a second pick of what a menu already shows.
        case, progress = self.open(turn)
        show_scene(turn, case, progress, self.find(case), replaces=True)


class SetFlag(_InScene):
    flag: str
    value: bool

    def resolve(self, turn: Turn) -> None:
        case, progress = self.open(turn)
        progress.flags[plain_names(progress.flags).pick(self.flag, "flag")] = self.value
        show_scene(turn, case, progress, self.find(case), replaces=True)


class ShowCast(_InScene):
    def resolve(self, turn: Turn) -> None:
        case, progress = self.open(turn)
        parts = [
            lines(
                f"__{escape(name)}__",
                *(screen_lines(person, turn.game) for person in progress.people(turn.game, [name])),
                *(escape(member.notes) for member in case.members(name)),
            )
            for name in self.find(case).cast
        ]
        turn.show(Card(title="Who is here", text="\n\n".join(parts)))


class BringOn(CaseAction):
    name: str

    def resolve(self, turn: Turn) -> None:
        progress = self.open(turn)[1]
        people = progress.people(turn.game, [self.name])
        if not any(person.hidden for person in people):
            raise Refusal(f"{escape(self.name)}: nobody is left to bring on. See who is here: `/npc list`.")
        bring_on(turn, progress, people)
