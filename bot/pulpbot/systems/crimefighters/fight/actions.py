"""What people do during a fight, by command or by the buttons under each report."""

from pulpbot.game.action import Action, GMAction
from pulpbot.game.messages import GM, TABLE, Blank, Button, Form, Menu, Option
from pulpbot.game.names import key
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import active_sheet, check_control, find_sheet
from pulpbot.game.state import Game
from pulpbot.game.text import escape, lines, listed, small
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.fight.declaring import cancel, declare, named_fighters
from pulpbot.systems.crimefighters.fight.ending import EndFight
from pulpbot.systems.crimefighters.fight.orders import Untimed, read_order
from pulpbot.systems.crimefighters.fight.phrasing import split_subject
from pulpbot.systems.crimefighters.fight.planning import repeatable
from pulpbot.systems.crimefighters.fight.running import Report, run_clock
from pulpbot.systems.crimefighters.fight.state import Fight, current_fight
from pulpbot.systems.crimefighters.fight.steps import Step
from pulpbot.systems.crimefighters.fight.timeline import ShowTimeline
from pulpbot.systems.crimefighters.fight.tracker import describe, public_tracker, waiting_for

ORDER_LENGTH = 400
MENU_LENGTH = 25
REPEATED_BY_AGAIN = ("fire", "strike", "pin")
USUAL_SECONDS = (1, 2, 3, 5, 10)


class NextStep(GMAction):
    # A button is for one moment of one fight.
    moment: tuple[int, int] | None = None

    def resolve(self, turn: Turn) -> None:
        fight = current_fight(turn.game)
        if self.moment not in (None, (fight.id, fight.second)):
            raise Refusal(
                f"That button is old: the fight is at second {fight.second}. Use the newest, or `/fight next`."
            )
        tell_report(turn, fight, run_clock(turn, fight))


def next_button(fight: Fight) -> Button:
    return Button(label="Next", action=NextStep(moment=(fight.id, fight.second)), style="main")


def fight_controls(game: Game, fight: Fight) -> list[Menu | Button]:
    foes = [character for character, fighter in fight.in_sight(game) if fighter.side != "heroes"]
    options = tuple(Option(label=foe.name, value=foe.name, detail=foe.looks) for foe in foes[:MENU_LENGTH])
    return [
        *([Menu(label="Attack…", options=options, action=Declare(actions="attack", by_button=True))] if foes else []),
        Button(label="Again", action=Declare(by_button=True)),
        Button(label="Reload", action=Declare(actions="reload", by_button=True)),
        Button(label="Take cover", action=Declare(actions="take cover", by_button=True)),
        Button(label="Other…", action=AskOrder()),
        next_button(fight),
    ]


def prompt_gm(turn: Turn, fight: Fight) -> None:
    """Offer the commonest orders to the NPCs who have none, the heroes' allies apart from the rest."""
    undecided = [character for character in fight.undecided(turn.game) if character.is_npc and turn.is_gm]
    allies = [character for character in undecided if fight.enlist(character).side == "heroes"]
    for idle in filter(None, [allies, [character for character in undecided if character not in allies]]):
        ids = tuple(character.id for character in idle)
        turn.show(
            f"No orders yet: {listed(idle)}.",
            Button(label="They attack", action=Declare(actions="attack", ids=ids), style="danger"),
            Button(label="They wait", action=Declare(actions="wait", ids=ids)),
            Button(label="Other…", action=AskOrder()),
        )


def tell_report(turn: Turn, fight: Fight, report: Report) -> None:
    if not any(line.startswith(f"{fight.second}s ") for line in report.public):
        report.public.append(f"{fight.second}s · The clock stands here.")
    sides = {fighter.side for _, fighter in fight.in_sight(turn.game)}
    over = small("Only one side is standing. The GM can end the fight.") if len(sides) < 2 else ""
    end = [Button(label="End fight", action=EndFight(), once=True)] if over else []
    waited_for = tuple(dict.fromkeys(hero.owner for hero in fight.undecided(turn.game) if hero.owner))
    text = lines(*report.public, waiting_for(turn.game, fight, mentions=True), over)
    turn.tell(GM, lines(*report.secret))
    turn.messages.extend(report.apart)
    prompt_gm(turn, fight)
    turn.tell(TABLE, text, *fight_controls(turn.game, fight), *end, ping=waited_for)


def tell_declared(turn: Turn, fight: Fight, declared: list[tuple[Character, str]]) -> None:
    """A hero's declaration is public. An NPC's leaves no trace."""
    ready = [] if fight.undecided(turn.game) else [next_button(fight)]
    waiting = small(waiting_for(turn.game, fight))
    busy = tuple(character.id for character, _ in declared if fight.enlist(character).committed)
    hurry = [Button(label="Cancel and start now", action=Cancel(ids=busy, keep_next=True))] if busy else []
    if heroes := [f"**{hero}**: {text}" for hero, text in declared if not hero.is_private]:
        turn.tell(TABLE, lines(*heroes, waiting), *hurry, *ready)
    alike: dict[str, list[str]] = {}
    for character, text in declared:
        if character.is_private:
            alike.setdefault(text, []).append(f"**{character.gm_name}**")
    if others := [f"{listed(names)}: {text}" for text, names in alike.items()]:
        repeats = any(each.is_npc and repeatable(fight.enlist(each).next_steps) for each, _ in declared)
        turn.show(
            lines(*others, small("Attacks and waiting repeat until you change them.") if repeats else "", waiting),
            *hurry,
            *ready,
        )


class Declare(Action):
    """With no `actions`, it repeats the last declaration."""

    actions: str | None = None
    who: str | None = None
    ids: tuple[int, ...] = ()
    # A target, from the menu.
    picked: tuple[str, ...] = ()
    by_button: bool = False
    # For anything improvised that gives no time of its own.
    seconds: int | None = None

    def resolve(self, turn: Turn) -> None:
        fight = current_fight(turn.game)
        order = self._with_subject(turn, fight)
        try:
            read = [(each, order._steps(turn, fight, each)) for each in order._declarers(turn, fight)]
        except Untimed as question:
            turn.show(
                lines(str(question), small("Or write it in, as in `tip the table 3s`.")),
                *(Button(label=f"{each} s", action=self.but(seconds=each)) for each in USUAL_SECONDS),
            )
            return
        declared = [(each, declare(turn, fight, each, steps, mend=self.by_button)) for each, steps in read]
        tell_declared(turn, fight, declared)

    def _with_subject(self, turn: Turn, fight: Fight) -> "Declare":
        """`thugs shoot Dan` says who, if anyone is called that."""
        subject, actions = split_subject(self.actions or "")
        if self.who or self.ids or key(subject) in ("", "i", "we", "they"):
            return self
        try:
            named_fighters(turn, fight, subject)
        except Refusal:
            return self
        return self.but(who=subject, actions=actions)

    def _declarers(self, turn: Turn, fight: Fight) -> list[Character]:
        if self.ids:
            return _standing(turn, fight, self.ids)
        if turn.is_gm and self.who is None and not active_sheet(turn):
            if self.by_button:
                raise Refusal("That button is for a player's hero. Order NPCs with **Other…** or `/fight declare`.")
            return named_fighters(turn, fight, "foes")
        return named_fighters(turn, fight, self.who)

    def _steps(self, turn: Turn, fight: Fight, character: Character) -> list[Step]:
        if self.actions is None or key(self.actions) in ("again", "same", "sameagain", "repeat"):
            steps = [step.model_copy() for step in fight.enlist(character).last_steps if step.verb in REPEATED_BY_AGAIN]
            for step in steps:
                if (target := turn.game.get(Character, step.target)) is None or target.down or target.hidden:
                    step.target = None
            return steps or read_order(turn, character, "attack")
        steps = read_order(turn, character, self.actions, self.seconds)
        for picked in self.picked:
            target = find_sheet(turn, Character, picked)
            if target.down:
                raise Refusal(f"{target} is already down. To attack him anyway, name him in `/fight declare`.")
            steps[0].target = target.id
        return steps


def _standing(turn: Turn, fight: Fight, ids: tuple[int, ...]) -> list[Character]:
    known = fight.standing(turn.game) if turn.is_gm else fight.in_sight(turn.game)
    found = [check_control(turn, character) for character, _ in known if character.id in ids]
    if not found:
        raise Refusal("They are no longer in the fight. See who is: `/fight status`.")
    return found


class AskOrder(Action):
    def resolve(self, turn: Turn) -> None:
        current_fight(turn.game)
        order = Blank(field="actions", label="Actions", example="tip the table 3s, reload, fire", length=ORDER_LENGTH)
        who = Blank(field="who", label="Who", example="foes, or thugs, or Thug 1")
        turn.ask(Form(label="Declare", blanks=(who, order) if turn.is_gm else (order,), action=Declare()))


class Cancel(Action):
    who: str | None = None
    ids: tuple[int, ...] = ()
    # Go straight on to the action declared to follow.
    keep_next: bool = False

    def resolve(self, turn: Turn) -> None:
        fight = current_fight(turn.game)
        named = _standing(turn, fight, self.ids) if self.ids else named_fighters(turn, fight, self.who)
        busy = [(character, fight.enlist(character)) for character in named if fight.enlist(character).steps]
        if self.keep_next:
            busy = [(character, fighter) for character, fighter in busy if fighter.committed and fighter.next_steps]
        if not busy:
            raise Refusal(f"There is nothing for {listed(escape(each.name) for each in named)} to cancel.")
        told = []
        for character, fighter in busy:
            following = fighter.next_steps
            text = "cancels, which costs a second" if cancel(turn, fight, character) else "cancels"
            if self.keep_next:
                text += f"; then {declare(turn, fight, character, following, mend=True)}"
            told.append((character, text))
        tell_declared(turn, fight, told)


class Amend(GMAction):
    """Changes the first improvised step, or if there is none the one under way."""

    who: str
    seconds: int

    def resolve(self, turn: Turn) -> None:
        fight = current_fight(turn.game)
        told = []
        for character in named_fighters(turn, fight, self.who):
            fighter = fight.enlist(character)
            if not fighter.steps:
                raise Refusal(f"{character.gm_name} has declared nothing to amend.")
            improvised = (step for step in [*fighter.steps, *fighter.next_steps] if step.verb == "improvise")
            step = next(improvised, fighter.steps[0])
            step.seconds = self.seconds
            told.append((character, f"{describe(turn.game, character, [step])}, as the GM rules"))
        tell_declared(turn, fight, told)


class ShowFight(Action):
    def resolve(self, turn: Turn) -> None:
        fight = current_fight(turn.game)
        timeline = Button(label="Timeline", action=ShowTimeline())
        turn.show(public_tracker(turn.game, fight), *fight_controls(turn.game, fight), timeline)
        if turn.is_gm and (screen := fight.screen(turn.game)):
            turn.show(lines("**For your eyes only**", screen[1]))
