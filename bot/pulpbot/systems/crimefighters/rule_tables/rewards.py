"""Experience and money."""

from collections.abc import Callable, Sequence

from pulpbot.systems.crimefighters.rewards.prices import price_list
from pulpbot.systems.crimefighters.rewards.tables import EXPERIENCE


def _type_shares() -> list[str]:
    return [
        f"**{name.title()}** captured{' and confessing' * rates.needs_confession} {rates.taken}% "
        f"({rates.taken_helped}% with help), killed {rates.killed}% ({rates.killed_helped}% with help)"
        for name, rates in EXPERIENCE.types.items()
    ]


TABLES: dict[str, Callable[[], Sequence[str]]] = {
    "type shares": _type_shares,
    "prices": price_list,
}
