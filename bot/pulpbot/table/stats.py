"""`/stats`: the open rolls of a player or the table, beside what fair dice would give."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Annotated

from pulpbot.core.messages import Button
from pulpbot.core.options import NAME
from pulpbot.core.revealing import reveal_button
from pulpbot.core.turn import Turn
from pulpbot.dice import fairness
from pulpbot.dice.odds.chart import band_label, barred_table
from pulpbot.referee.store_action import View
from pulpbot.store.database import Database
from pulpbot.table.record.access import Access
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, lines, listed, mention, quoted, small

ROLLS_READ = 2_000
MOST_DICE = 20_000
_OTHER_DICE_OFFERED = 4
_BANDS_FOR_A_BIG_DIE = 10
_DIE = re.compile(r"1?d(%|00)|(?:1?d)?([0-9]{1,7})")


async def _open_dice(access: Access, actor_id: int | None) -> list[tuple[int, int]]:
    """The (sides, face) of the latest rolls that the asker could see, by one user or by anyone.

    Only `/roll`: other commands' open dice include ones that the table never sees, such as an NPC's roll to hit.
    Nothing else is counted, so where the count ends tells nothing of what else is in the log.
    """
    dice: list[tuple[int, int]] = []
    rolls = 0
    async for _, entry in access.entries(where="roll = 'open'", newest_first=True):
        rolls += bool(entry.dice)
        dice += entry.dice * (actor_id in (None, entry.actor_id))
        if rolls == ROLLS_READ or len(dice) >= MOST_DICE:
            break
    return dice[:MOST_DICE]


class ShowStats(View):
    anywhere = True

    # None is the whole table.
    user_id: int | None = None
    die: Annotated[str | None, NAME, "Such as d6 or d100; the most rolled if left out"] = None

    async def read(self, turn: Turn, database: Database) -> None:
        asked = _sides(self.die) if self.die else None
        dice = await _open_dice(Access(turn, database), self.user_id)
        counts = Counter(sides for sides, _ in dice if sides > 1)
        who = mention(self.user_id) if self.user_id else "The table"
        if not counts:
            raise Refusal(f"{who} has made no open rolls here yet. Try `/roll 20d6`, then `/stats`.")
        commonest = [sides for sides, _ in counts.most_common(_OTHER_DICE_OFFERED + 1)]
        sides = commonest[0] if asked is None else asked
        if sides not in counts:
            raise Refusal(
                f"{who} has no open d{sides} rolls to judge. Try {listed((f'`d{n}`' for n in commonest), 'or')}."
            )
        text = _report(who, [face for die, face in dice if die == sides], sides)
        others = [
            Button(label=f"d{other} ({counts[other]:,})", action=self.but(die=f"d{other}"))
            for other in commonest
            if other != sides
        ]
        turn.show(text, *others, reveal_button(text, "Show the table", gm_only=False), replaces=True)


def _sides(typed: str) -> int:
    found = _DIE.fullmatch("".join(typed.lower().split()))
    if not found:
        raise Refusal(f"{quoted(typed)} is not a die. Name one kind, as in `die:d6` or `die:d100`.")
    return 100 if found[1] else int(found[2])


def _report(who: str, faces: Sequence[int], sides: int) -> str:
    runs = fairness.bands(sides, sides if sides <= fairness.MOST_BANDS else _BANDS_FOR_A_BIG_DIE)
    seen = fairness.tally(faces, runs)
    rows = [
        (band_label(run[0], run[-1]), str(count), f"{len(faces) * len(run) / sides:.1f}")
        for run, count in zip(runs, seen, strict=True)
    ]
    return lines(
        _verdict(faces, sides),
        f"{who}: {counted(len(faces), 'roll')} of a d{sides}, averaging **{fmean(faces):.2f}** "
        f"against a fair {(sides + 1) / 2:.2f}",
        barred_table(("face", "seen", "fair"), rows, seen),
        small(f"From the latest {ROLLS_READ:,} open uses of `/roll` in this game."),
    )


def _verdict(faces: Sequence[int], sides: int) -> str:
    if len(faces) < fairness.FEWEST_TO_JUDGE:
        return f"**Too few rolls to judge.** It takes at least {fairness.FEWEST_TO_JUDGE} of one die."
    chance = fairness.chance_as_odd(faces, sides)
    if chance >= 0.05:
        return "**Nothing unusual.** Fair dice often stray this far."
    if fairness.chance_as_lopsided(faces, sides) >= 0.025:
        pattern = "some faces are coming up more than others"
    else:
        pattern = f"the rolls run {'high' if fmean(faces) > (sides + 1) / 2 else 'low'}"
    if chance < 0.001:
        return f"**Very unusual:** {pattern}. Fair dice stray this far less than 1 time in 1,000."
    degree = "Unusual" if chance < 0.01 else "A little unusual"
    return f"**{degree}:** {pattern}. Fair dice stray this far about 1 time in {round(1 / chance)}."
