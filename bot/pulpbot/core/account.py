"""How an outcome is told. A rule says what happened as typed lines, and `tell` decides what each reader gets.

    tell(turn, does(thug, "climbs the wall."), working(thug, "Agility 50 · rolled 31"), secret("It was not locked."))

| Line | Who reads it, besides the GM |
|---|---|
| `deed`, `does` | Everyone, unless all who do it are unseen: then their players |
| `figures`, `working` | Everyone, unless they come off a private sheet: then its player |
| `secret`, `question` | Nobody |
| A plain string | Whoever reads any of the account's deeds, or everyone if it has none |

A line's parts are text, people and other lines. A person is named as each reader knows them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from pulpbot.core.messages import ASKER, GM, TABLE, Audience, Button, Menu, player
from pulpbot.core.revealing import reveal_button
from pulpbot.core.turn import Turn
from pulpbot.dice.source import Dice
from pulpbot.words.text import lines, small

UNSEEN = "Someone unseen"


class Subject(Protocol):
    """Someone whom a line is about. In an f-string they are what the table may call them."""

    @property
    def owner(self) -> int | None: ...

    @property
    def is_unseen(self) -> bool: ...

    @property
    def is_private(self) -> bool: ...

    @property
    def gm_name(self) -> str: ...


@dataclass(frozen=True)
class Roller:
    """Whose figures a roll was made from, as they stood then. It serves too for figures typed with no sheet."""

    owner: int | None
    is_private: bool
    is_unseen: bool = False
    gm_name: str = "Someone"


Part: TypeAlias = "str | Subject | Line"
About: TypeAlias = Subject | Sequence[Subject | None] | None
# For a rule that yields its lines as it plays.
Account: TypeAlias = Iterator[Part]


@dataclass(frozen=True)
class Line:
    kind: Literal["deed", "figures", "working", "secret"]
    about: tuple[Subject, ...]
    parts: tuple[Part, ...]
    # What those who may not read it get in its place.
    instead: Part = ""
    between: str = ""
    # What the GM answers a question with.
    control: Menu | Button | None = None

    def __str__(self) -> str:
        """So that an f-string gives away no more than the table may read."""
        return _text(self, TABLE)

    def is_for(self, reader: Audience) -> bool:
        if reader == GM or self.kind == "secret":
            return reader == GM
        theirs = [each for each in self.about if reader.user_id is not None and each.owner == reader.user_id]
        if self.kind == "deed":
            return not self.about or any(each in theirs or not each.is_unseen for each in self.about)
        return all(each in theirs or not each.is_private for each in self.about)


def _people(about: About) -> tuple[Subject, ...]:
    return tuple(each for each in (about if isinstance(about, Sequence) else [about]) if each is not None)


def deed(by: About, *parts: Part, instead: Part = "") -> Line:
    return Line("deed", _people(by), parts, instead)


def does(doer: Subject | str, *parts: Part) -> Line:
    """Someone with no sheet is given by what to call them."""
    return deed(None if isinstance(doer, str) else doer, doer, " ", *parts)


def figures(of: About, *parts: Part, instead: Part = "") -> Line:
    """A chance, a die, or a number off a sheet."""
    return Line("figures", _people(of), parts, instead)


def working(of: About, *parts: Part, instead: Part = "") -> Line:
    """Figures in small print, under the deed that they explain."""
    return Line("working", _people(of), parts, instead)


def secret(*parts: Part, instead: Part = "") -> Line:
    return Line("secret", (), parts, instead)


def plight(person: Subject, *parts: Part, seen: Part = "") -> Line:
    """What befalls someone, in terms of their sheet. Those who may not read that get what can be `seen`."""
    return deed(person, figures(person, *parts, instead=seen))


def question(text: str, control: Menu | Button) -> Line:
    """The GM is asked it once, at the end, however often it comes up."""
    return Line("secret", (), (text,), control=control)


def among(people: About, account: Iterable[Part]) -> Account:
    """Where all are unseen, the table hears nothing that follows from it, even on a Reveal."""
    is_seen = deed(people).is_for(TABLE)
    return (part if is_seen or _is_question(part) else secret(part) for part in account)


def over(heading: str, *parts: Part) -> Part:
    """A heading over nothing would tell the table that something unseen had happened."""
    return heading if read_by(TABLE, *parts) else secret(heading)


def whom(person: Subject) -> str:
    """What the table calls them in the middle of a sentence."""
    return UNSEEN.lower() if str(person) == UNSEEN else str(person)


def withheld(*parts: Line) -> str:
    """Those of the parts that the table does not get, as the GM reads them."""
    return _text(joined(*(part for part in parts if not part.is_for(TABLE))), GM)


def joined(*parts: Part, between: str = " · ") -> Line:
    """Those of the parts that the reader gets, on one line."""
    return Line("figures", (), parts, between=between)


def dice_for(turn: Turn, by: About = None, in_secret: bool = False) -> Dice:
    """What the table will not hear of must not shift the dice that it sees."""
    return turn.gm_or_open_dice if in_secret or not deed(by).is_for(TABLE) else turn.dice


def dice_of(turn: Turn, person: Subject, in_secret: bool = False) -> Dice:
    """For a roll that is made, or not, because of this person's numbers."""
    return dice_for(turn, in_secret=in_secret or person.is_private)


def read_by(reader: Audience, *account: Part) -> str:
    deeds = [line for line in account if isinstance(line, Line) and line.kind == "deed"]
    if deeds and not any(_text(line, reader) for line in deeds):
        return ""
    return lines(*(_text(line, reader) for line in account))


def tell(
    turn: Turn,
    *account: Part,
    controls: Sequence[Menu | Button] = (),
    gm_controls: Sequence[Menu | Button] = (),
    in_secret: bool = False,
    reveal: Button | bool = False,
    controls_of: About = None,
) -> None:
    """`in_secret` keeps it all for the GM, if there is one.

    `reveal` offers the GM what the table missed: the outcome if it heard nothing, and otherwise the working.
    `controls_of` is whom the controls act for: those of someone unseen go to the GM.
    """
    if not deed(controls_of).is_for(TABLE):
        controls, gm_controls = (), (*controls, *gm_controls)
    questions = [part for part in account if isinstance(part, Line) and part.control]
    asked = (secret(*parts) for parts in dict.fromkeys(each.parts for each in questions))
    account = (*(part for part in account if not _is_question(part)), *asked)
    for control in filter(None, (each.control for each in questions)):
        if control.once or all(other.action != control.action for other in gm_controls):
            gm_controls = (*gm_controls, control)
    in_secret = in_secret and turn.has_gm
    public = "" if in_secret else read_by(TABLE, *account)
    # First, since Discord shows whose command a public first reply answers.
    owners = () if in_secret else dict.fromkeys(each.owner for line in _all_lines(account) for each in line.about)
    for owner in owners:
        if owner and owner not in turn.game.header.gms:
            theirs = _kept_from_table(account, player(owner)) if public else read_by(player(owner), *account)
            reader = ASKER if public and owner == turn.caller.user_id else player(owner)
            turn.tell(reader, theirs, *(() if public else controls))
    turn.tell(TABLE, public, *controls)
    if public:
        kept, missed = _kept_from_table(account, GM), lines(*(_text(line, GM) for line in account if _is_working(line)))
        offer = reveal_button(missed, "Show the working") if missed and missed not in public else None
    else:
        kept, gm_controls = read_by(GM, *account), (*controls, *gm_controls)
        missed = lines(*(_text(line, TABLE, unveiled=True) for line in account if not _is_working(line)))
        offer = reveal_button(missed) if missed else None
    offer = reveal if isinstance(reveal, Button) else offer if reveal else None
    if turn.has_gm:
        turn.tell(GM, kept, *gm_controls, *filter(None, [offer]))
    if in_secret and not turn.is_gm and not any(message.audience == TABLE for message in turn.messages):
        turn.show("Only the GM sees the result.")


def answer(turn: Turn, *account: Part) -> None:
    """For someone who acts for the sheet. What the table may not read is only shown to them, and is news to nobody."""
    public = read_by(TABLE, *account)
    turn.tell(TABLE if public else ASKER, public or read_by(GM, *account))


def confide(
    turn: Turn, of: Subject, *account: Part, to: Subject | None = None, controls: Sequence[Menu | Button] = ()
) -> None:
    """Make up for what the table misses because this sheet is private: to its own player, or to that of `to`."""
    owner = (to or of).owner
    if of.is_private and owner and owner not in turn.game.header.gms:
        reader = ASKER if owner == turn.caller.user_id else player(owner)
        turn.tell(reader, read_by(player(owner), *account), *controls)


def _text(part: Part, reader: Audience, unveiled: bool = False) -> str:
    if not isinstance(part, Line):
        return part if isinstance(part, str) else part.gm_name if reader == GM else str(part)
    may_read = part.is_for(reader) or (unveiled and part.kind == "deed")
    texts = (_text(each, reader, unveiled) for each in (part.parts if may_read else [part.instead]))
    text = part.between.join(filter(None, texts))
    return small(text) if part.kind == "working" else text


def _all_lines(parts: Sequence[Part]) -> Iterator[Line]:
    for part in parts:
        if isinstance(part, Line):
            yield part
            yield from _all_lines(part.parts)


def _is_question(part: Part) -> bool:
    return isinstance(part, Line) and part.control is not None


def _is_working(part: Part) -> bool:
    return isinstance(part, Line) and part.kind == "working"


def _kept_from_table(account: Sequence[Part], reader: Audience) -> str:
    """The reader has read the rest with everyone else. A working brings its deed along, so that it makes sense."""
    kept: list[Part] = []
    heading: list[Part] = []
    for part in account:
        missed = (line for line in _all_lines([part]) if not line.is_for(TABLE) and line.is_for(reader))
        is_kept = any(_text(line, reader) for line in missed) and _text(part, reader) != ""
        if isinstance(part, Line) and part.kind == "deed":
            heading = [] if is_kept else [part]
        if is_kept and _is_working(part):
            kept, heading = [*kept, *heading], []
        kept += [part] * is_kept
    return lines(*(_text(part, reader) for part in kept))
