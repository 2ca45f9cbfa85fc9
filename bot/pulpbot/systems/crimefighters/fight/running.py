"""Running the clock until someone must decide, and reporting it as one message."""

from dataclasses import dataclass, field, replace

from pulpbot.game.messages import GM, TABLE, Message
from pulpbot.game.text import lines
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.explosives.blasts import Blast
from pulpbot.systems.crimefighters.fight.initiative import roll_initiative
from pulpbot.systems.crimefighters.fight.second import Second
from pulpbot.systems.crimefighters.fight.state import Fight

# The clock stops for breath after this long, or this much to read.
LONGEST_RUN = 30
LONGEST_REPORT = 1500


@dataclass
class Report:
    public: list[str] = field(default_factory=list)
    secret: list[str] = field(default_factory=list)
    # What has controls for the GM, or is for one player, keeps a message of its own.
    apart: list[Message] = field(default_factory=list)

    def add(self, messages: list[Message], second: int | None) -> None:
        for message in messages:
            first, *rest = message.card.markdown.split("\n")
            if message.audience == TABLE and not rest and first.startswith("-# "):
                self.public.append(first)
                continue
            text = lines(first if second is None else f"{second}s · {first}", *rest)
            if message.audience == TABLE:
                self.public.append(text)
            elif message.audience == GM and not message.controls:
                self.secret.append(text)
            else:
                self.apart.append(message)


@dataclass(frozen=True)
class _Picture:
    """What the table can see that might make someone think again."""

    standing: frozenset[int]
    undecided: frozenset[int]
    blasts: frozenset[int]
    anyone_busy: bool


def _picture(turn: Turn, fight: Fight) -> _Picture:
    in_sight = fight.in_sight(turn.game)
    return _Picture(
        frozenset(character.id for character, _ in in_sight),
        frozenset(character.id for character in fight.undecided(turn.game)),
        frozenset(blast.id for blast in turn.game.all(Blast)),
        any(fighter.steps and fighter.steps[0].verb != "wait" for _, fighter in in_sight),
    )


def _hero_is_busy(turn: Turn, fight: Fight) -> bool:
    return any(fighter.steps for character, fighter in fight.in_sight(turn.game) if not character.is_npc)


def _must_stop(turn: Turn, fight: Fight, before: _Picture, second: Second) -> bool:
    """Only public things stop the clock, so where it stops says nothing of a fuse or an ambush still to come."""
    after, hero_busy = _picture(turn, fight), _hero_is_busy(turn, fight)
    someone_idle = any(not character.is_npc for character in fight.undecided(turn.game))
    seen = [attack for attack in second.attacks if attack.is_seen]
    return bool(
        after.undecided - before.undecided
        or after.standing != before.standing
        or after.blasts - before.blasts
        or not (after.anyone_busy or hero_busy)
        or any(attack.attacker and attack.attacker.hidden for attack in seen)
        # NPCs' orders repeat, so a hero with nothing declared gets a chance after each volley.
        or (seen and (someone_idle or not hero_busy))
    )


def run_clock(turn: Turn, fight: Fight, exactly: int | None = None) -> Report:
    report = Report()
    if not fight.lag:
        roll_initiative(opening := replace(turn, messages=[]), fight)
        report.add(opening.messages, None)
    for _ in range(exactly or LONGEST_RUN):
        before, second = _picture(turn, fight), Second(replace(turn, messages=[]), fight)
        second.play()
        report.add(second.turn.messages, fight.second)
        long_enough = sum(map(len, report.public)) > LONGEST_REPORT
        if not exactly and (long_enough or _must_stop(turn, fight, before, second)):
            break
    return report
