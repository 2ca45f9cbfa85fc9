"""`/case scene` and `/case clue`: the GM's page for each scene, and handing things out."""

from pulpbot.game.messages import TABLE, Button, Card, Menu, Option
from pulpbot.game.names import Names, key, plain_names
from pulpbot.game.refusal import Refusal
from pulpbot.game.text import dotted, escape, lines, small
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.cases.beats import beat_button, beat_label, hand_out, play_if_allowed
from pulpbot.systems.crimefighters.cases.cast import bring_on
from pulpbot.systems.crimefighters.cases.format import Beat, Case, CaseScene, Clue, Hidden, Lock, Roll
from pulpbot.systems.crimefighters.cases.progress import CaseAction, Progress, names_of
from pulpbot.systems.crimefighters.checks.reading import NUMERALS
from pulpbot.systems.crimefighters.rewards.heroes import living_heroes
from pulpbot.systems.crimefighters.sheets.sheet import screen_lines

MOST_IN_MENUS = 100


def _beat_line(progress: Progress, scene: CaseScene, beat: Beat) -> str:
    figure = ""
    if isinstance(beat, Roll | Hidden):
        figure = f"{beat.chance}%"
    elif isinstance(beat, Lock):
        figure = f"class {NUMERALS[beat.level - 1]}"
    label = "✓ " * progress.has_played(scene, beat) + f"**{escape(beat_label(beat))}**"
    return dotted(label, figure, escape(beat.notes))


def _scene_card(progress: Progress, scene: CaseScene) -> Card:
    read = lines(*(f"> {escape(paragraph)}" for paragraph in scene.read.split("\n") if paragraph))
    beats = lines(*(_beat_line(progress, scene, beat) for beat in filter(progress.allows, scene.beats())))
    flags = lines(*(f"{escape(flag)}: **{'yes' if progress.is_set(flag) else 'no'}**" for flag in scene.flags))
    text = "\n\n".join(filter(None, [read, escape(scene.notes), beats, flags]))
    return Card(title=escape(scene.name), text=text or "This scene has no notes.")


def _scene_controls(turn: Turn, case: Case, progress: Progress, scene: CaseScene) -> list[Menu | Button]:
    here = {"case_id": progress.id, "scene": scene.name}
    waiting = [name for name in scene.cast if any(person.hidden for person in progress.people(turn.game, [name]))]
    scenes = tuple(Option(label=each.name, value=each.name) for each in case.scenes)
    buttons = [Button(label="Read aloud", action=ReadAloud.model_validate(here), style="main")] * bool(scene.read)
    buttons += [Button(label=f"Enter: {name}", action=BringOn(case_id=progress.id, name=name)) for name in waiting]
    buttons += [beat_button(progress, scene, beat) for beat in scene.beats() if progress.allows(beat)]
    for flag in scene.flags:
        change = SetFlag.model_validate(here | {"flag": flag, "value": not progress.is_set(flag)})
        buttons.append(Button(label=f"Set {'yes' if change.value else 'no'}: {flag}", action=change))
    buttons += [Button(label="Who is here", action=ShowCast.model_validate(here))] * bool(scene.cast)
    buttons += [
        Button(label=f"Go: {name}", action=ShowScene(case_id=progress.id, name=name)) for name in scene.leads_to
    ]
    return [Menu(label="Another scene", options=scenes, action=ShowScene(case_id=progress.id)), *buttons]


def show_scene(turn: Turn, case: Case, progress: Progress, scene: CaseScene, replaces: bool = False) -> None:
    progress.scene = scene.name
    turn.show(_scene_card(progress, scene), *_scene_controls(turn, case, progress, scene), replaces=replaces)


class ShowScene(CaseAction):
    """With no name, the scene that the table is in."""

    name: str | None = None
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
        turn.tell(TABLE, escape(self.find(self.open(turn)[0]).read))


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


def clue_names(case: Case, progress: Progress) -> Names[tuple[CaseScene, Clue]]:
    """The present scene's come first, and stand for any others of the same name."""
    clues: dict[str, tuple[CaseScene, Clue]] = {}
    for scene in sorted(case.scenes, key=lambda scene: scene.name != progress.scene):
        for clue in scene.clues:
            clues.setdefault(key(clue.name), (scene, clue))
    return Names(list(clues.values()), lambda found: [found[1].name])


class GiveClue(CaseAction):
    """With no name, it offers a menu of them. One picked from the menu is shown to the GM first."""

    name: str | None = None
    user_id: int | None = None
    is_bot: bool = False
    picked: tuple[str, ...] = ()

    def resolve(self, turn: Turn) -> None:
        case, progress = self.open(turn)
        clues = clue_names(case, progress)
        if self.is_bot:
            raise Refusal("A bot cannot take a clue. Choose a player, or leave out `to` for the whole table.")
        if not clues.things:
            raise Refusal("This case has no clues. Tell one player something with `/gm whisper`.")
        if self.name:
            scene, clue = clues.pick(self.name, "clue")
            play_if_allowed(turn, progress, scene, clue)
            hand_out(turn, clue, self.user_id)
        elif self.picked:
            self._preview(turn, clues.pick(self.picked[0], "clue")[1])
        else:
            options = tuple(
                Option(label=clue.name, value=clue.name, detail="✓ " * progress.has_played(scene, clue) + scene.name)
                for scene, clue in clues.things[:MOST_IN_MENUS]
                if progress.allows(clue)
            )
            menu = Menu(label="Clues", options=options, action=self.but(case_id=progress.id))
            turn.show("Which clue? You will see it before anyone else does.", menu)

    def _preview(self, turn: Turn, clue: Clue) -> None:
        give = self.but(name=clue.name, picked=(), user_id=None)
        players = {hero.owner: hero.name for hero in living_heroes(turn.game)}
        if self.user_id:
            players = {self.user_id: players.get(self.user_id, "that player")}
        turn.show(
            Card(title=escape(clue.name), text=lines(escape(clue.text), small(escape(clue.notes)))),
            Button(label="To the table", action=give, style="main"),
            *(Button(label=f"Only {name}", action=give.but(user_id=owner)) for owner, name in players.items()),
        )
