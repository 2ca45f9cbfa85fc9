"""Each adventure's luck, which only the GM knows."""

from typing import Annotated

from pulpbot.core.account import deed, tell, working
from pulpbot.core.action import GMAction
from pulpbot.core.chance import Chance
from pulpbot.core.messages import GM, TABLE, Blank, Button, Card, Form
from pulpbot.core.options import Takes
from pulpbot.core.state import Entity
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.combat.attacks import LUCK_TO_HIT
from pulpbot.systems.crimefighters.figures.basics import CHARACTERS, Luck
from pulpbot.systems.crimefighters.figures.body import POWERS
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.systems.crimefighters.people.questions import Ruling, await_ruling
from pulpbot.systems.crimefighters.people.rolls import read_percent
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import escape, lines, listed, mention, one_line, small
from pulpbot.world.options import SEVERAL
from pulpbot.world.settables import Setter
from pulpbot.world.sheets import find_sheets, known_sheets

_NOBODY = (
    "Nobody's luck is tracked: no hero has the Luck power.\n"
    "-# Track one with `/luck roll who:Dan`, or all with `/game settings luck:everyone`."
)
_OFFERED_CHANCES = (2, 5, 10, 25)


class ClosedCase(Entity):
    """The last case, from its close until the next adventure begins. Its wrapping-up buttons last as long."""

    kind = "closed_case"

    reward: int | None = None


def _state(character: Character) -> str:
    if character.luck is None:
        return f"**{character.gm_name}**: not rolled yet, so it counts as normal"
    return f"**{character.gm_name}**: **{character.luck}** luck, {LUCK_TO_HIT[character.luck]:+} to hit"


def tracked(turn: Turn) -> list[Character]:
    return [character for character in known_sheets(turn, Character) if character.luck_is_tracked(turn.game)]


def roll_luck(turn: Turn, characters: list[Character]) -> None:
    if unspent := listed(character.gm_name for character in characters if character.luck):
        turn.object(
            f"The luck of {unspent} has not been revealed, and this would roll over it. "
            "See it with `/luck show`, or end it with `/luck reveal`."
        )
    for closed in turn.game.all(ClosedCase):
        turn.game.remove(closed)
    report = []
    for character in characters:
        face = turn.secret_dice.roll(100)
        character.luck = CHARACTERS.luck.at(face).luck
        report.append(f"{_state(character)} (rolled {face})")
    turn.tell(GM, lines(*report))


def begin_adventure(turn: Turn) -> None:
    """Roll everyone's tracked luck and renew Foresight's questions. Only the GM is told."""
    roll_luck(turn, tracked(turn))
    everyone = known_sheets(turn, Character)
    for character in everyone:
        character.questions_left = POWERS.questions
    if seers := listed(character.gm_name for character in everyone if character.power == "Foresight"):
        turn.tell(GM, f"Foresight has its {POWERS.questions} questions again for {seers}.")


def _track(turn: Turn, who: str) -> list[Character]:
    named = find_sheets(turn, Character, who, hidden_too=True)
    for character in named:
        character.luck_tracked = True
    return named


class RollLuck(GMAction):
    who: Annotated[str | None, SEVERAL, "Anyone to track from now on; everyone already tracked if left out"] = None

    def resolve(self, turn: Turn) -> None:
        if self.who:
            roll_luck(turn, _track(turn, self.who))
            return
        begin_adventure(turn)
        if not tracked(turn):
            turn.show(_NOBODY, Button(label="Roll for every hero", action=RollLuck(who="heroes")))


class SetLuck(Setter):
    who: Annotated[str, SEVERAL, "Whose luck"]
    value: Annotated[Luck, "Good is +10 to hit, bad is -10"]

    def resolve(self, turn: Turn) -> None:
        named = _track(turn, self.who)
        for character in named:
            character.luck = self.value
        turn.show(lines(*map(_state, named)))


class StopLuck(Setter):
    who: Annotated[str, SEVERAL, "Whose luck"]

    def resolve(self, turn: Turn) -> None:
        named = find_sheets(turn, Character, self.who, hidden_too=True)
        for character in named:
            character.luck, character.luck_tracked = None, False
        still = listed(character.gm_name for character in named if character.luck_is_tracked(turn.game))
        why = f"The Luck power or the `luck` setting still tracks it for {still}." * bool(still)
        turn.show(lines(f"Cleared the luck of {listed(character.gm_name for character in named)}.", why))


class ShowLuck(GMAction):
    who: Annotated[str | None, SEVERAL, "Everyone tracked if left out"] = None

    def resolve(self, turn: Turn) -> None:
        named = find_sheets(turn, Character, self.who, hidden_too=True) if self.who else tracked(turn)
        rows = [_state(c) if c.luck_is_tracked(turn.game) else f"**{c.gm_name}**: not tracked" for c in named]
        turn.show(Card(title="Luck this adventure", text=lines(*rows) or _NOBODY))


class RevealLuck(GMAction):
    """Ends the adventure's luck, since luck that is known is no longer a secret to keep."""

    part_of = ClosedCase

    who: Annotated[str | None, SEVERAL, "Everyone tracked if left out"] = None

    def resolve(self, turn: Turn) -> None:
        named = find_sheets(turn, Character, self.who, hidden_too=True) if self.who else tracked(turn)
        rolled = [(character, character.luck) for character in named if character.luck]
        if not rolled:
            raise Refusal("There is no luck to reveal. Roll it at the start of an adventure: `/luck roll`.")
        told, untold = [], []
        for character, luck in rolled:
            character.luck = None
            ran = f"had **{luck}** luck, {LUCK_TO_HIT[luck]:+} to hit"
            if character.hidden:
                untold.append(f"**{character.gm_name}** {ran}. The table is not told.")
            else:
                told.append(f"**{character}** {ran}")
        if told:
            turn.tell(TABLE, Card(title="How the luck ran", text=lines(*told)))
        turn.show(lines(*untold, "That luck is over, and the dice show again until the next `/luck roll`."))


class TryLuck(CharacterAction):
    idea: Annotated[str, Takes(1, 500), "How it might just work out"]

    def resolve(self, turn: Turn) -> None:
        turn.need_gm()
        character = self.actor_if_any(turn)
        idea = escape(one_line(self.idea))
        if not idea:
            raise Refusal("Say how luck might help, as in `idea:I land in the hay cart`.")
        who = str(character) if character else mention(turn.caller.user_id)
        luck = _state(character) if character and character.luck_is_tracked(turn.game) else "Their luck is not tracked."
        shot = RollLongShot(who=who, idea=idea, ruling=await_ruling(turn.game))
        turn.tell(
            GM,
            lines(f"{who} tries a long shot: *{idea}*", luck, small("Give it a chance; less, if luck is not good.")),
            *(Button(label=f"{chance}%", action=shot.but(chance=str(chance))) for chance in _OFFERED_CHANCES),
            Button(label="Other chance", action=shot),
        )
        if not turn.is_gm:
            turn.show("Your long shot is with the GM, who will tell you what happens.")


class RollLongShot(Ruling):
    # Both already Markdown.
    who: str
    idea: str
    chance: str | None = None

    def resolve(self, turn: Turn) -> None:
        if self.chance is None:
            blank = Blank(field="chance", label="Chance, from 0 to 100", example="15", length=8)
            turn.ask(Form(label="Long shot", blanks=(blank,), action=self))
            return
        self.settle(turn)
        comes_off, sums = Chance("Chance", read_percent(self.chance)).roll(turn.secret_dice)
        verdict = f"{self.who}'s long shot **{'comes off' if comes_off else 'fails'}**: *{self.idea}*"
        tell(turn, deed(None, verdict), working(None, sums), in_secret=True, reveal=True)
