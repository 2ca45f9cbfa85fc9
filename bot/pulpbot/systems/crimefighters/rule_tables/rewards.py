"""Experience and money."""

from collections.abc import Callable, Sequence

from pulpbot.systems.crimefighters.figures.rewards import EXPERIENCE
from pulpbot.systems.crimefighters.money.prices import price_list


def _share(alone: int, helped: int) -> str:
    return f"{alone}%" + f" ({helped}% with help)" * (helped != alone)


def _type_shares() -> list[str]:
    return [
        f"**{name.title()}** captured{' and confessing' * rates.needs_confession} "
        f"{_share(rates.taken, rates.taken_helped)} · killed {_share(rates.killed, rates.killed_helped)}"
        for name, rates in EXPERIENCE.types.items()
    ]


TABLES: dict[str, Callable[[], Sequence[str]]] = {
    "type shares": _type_shares,
    "prices": price_list,
}
