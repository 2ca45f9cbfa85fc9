"""All that a picture can show. A view is plain text and numbers, frozen, so it can be drawn later in a thread."""

from dataclasses import dataclass
from typing import Literal

Entry = tuple[str, str]


@dataclass(frozen=True)
class Score:
    name: str
    value: int
    # What would fill its bar.
    out_of: int


@dataclass(frozen=True)
class Dossier:
    name: str
    bureau: str
    # One word, for the rubber stamp.
    stamp: str
    # Beside the photograph.
    particulars: tuple[Entry, ...]
    scores: tuple[Score, ...]
    # Paragraphs at the foot. An entry with nothing to say is left out, here and in the particulars.
    remarks: tuple[Entry, ...]

    @property
    def alt_text(self) -> str:
        scores = [(score.name, str(score.value)) for score in self.scores]
        entries = [f"{label}: {text}." for label, text in (*self.particulars, *scores, *self.remarks) if text]
        return " ".join([f"A typed police dossier on {self.name}, stamped {self.stamp}.", *entries])

    def png(self) -> bytes:
        from pulpbot.pictures.dossier import draw_dossier

        return draw_dossier(self)


Tone = Literal["attack", "gear", "move", "quiet"]


@dataclass(frozen=True)
class Span:
    """Seconds spent on one thing, the first and the last included."""

    first: int
    last: int
    word: str
    # Stands for the word where that will not fit.
    mark: str
    tone: Tone
    # Only the GM knows of it.
    secret: bool = False


@dataclass(frozen=True)
class Lane:
    name: str
    side: str
    spans: tuple[Span, ...]
    # Such as "hidden" or "fled".
    note: str = ""


@dataclass(frozen=True)
class Timeline:
    first: int
    # The last second that has been played.
    now: int
    last: int
    lanes: tuple[Lane, ...]
    lanes_left_out: int
    for_gm: bool

    def doings(self, lane: Lane) -> str:
        def told(span: Span) -> str:
            seconds = f"{span.first}s" if span.first == span.last else f"{span.first}–{span.last}s"
            return f"{seconds} {span.word}{' (secret)' * span.secret}"

        past = ", ".join(told(span) for span in lane.spans if span.last <= self.now)
        ahead = ", ".join(told(span) for span in lane.spans if span.last > self.now)
        return "; ".join(filter(None, [lane.note, past, ahead and f"ahead: {ahead}"])) or "nothing"

    @property
    def alt_text(self) -> str:
        lanes = [f"{lane.name}: {self.doings(lane)}." for lane in self.lanes]
        return " ".join([f"The fight's timeline at second {self.now}, one lane to a combatant.", *lanes])

    def png(self) -> bytes:
        from pulpbot.pictures.timeline import draw_timeline

        return draw_timeline(self)
