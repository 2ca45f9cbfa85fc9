"""Printing each figure beside its baseline and its target."""

import os
import platform
from typing import NamedTuple

import psutil


class Figure(NamedTuple):
    work: str
    ours: str
    baseline: str
    result: str
    target: str
    holds: bool


def report(*figures: Figure) -> int:
    """The exit status: 1 if a target is missed."""
    print("| Work | Pulpbot | Baseline | Result | Target | Verdict |\n|---|--:|--:|--:|---|---|")
    for *cells, holds in figures:
        print("|", " | ".join([*cells, "holds" if holds else "**MISSED**"]), "|")
    print(f"\nPython {platform.python_version()}, {os.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f}\n")
    return int(not all(figure.holds for figure in figures))
